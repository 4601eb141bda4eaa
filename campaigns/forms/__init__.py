"""The organiser's forms. The rules are the models' and the services'; these only ask."""
