from django.dispatch import Signal

# Sent with `track`, inside the transaction that changed its lists, corpus or settings.
track_changed = Signal()
