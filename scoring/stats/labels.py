"""The coefficients' names for readers, apart from the code so that a page need not load numpy."""

COEFFICIENT_LABELS = {
    "alpha_ordinal": "Krippendorff’s alpha, ordinal",
    "alpha_interval": "Krippendorff’s alpha, interval",
    "alpha_nominal": "Krippendorff’s alpha, nominal",
    "percent_agreement": "Exact agreement",
    "fleiss_kappa": "Fleiss’ kappa",
    "gwet_ac1": "Gwet’s AC1",
    "gwet_ac2": "Gwet’s AC2, quadratic weights",
    "cohen_kappa": "Cohen’s kappa",
    "cohen_kappa_quadratic": "Cohen’s kappa, quadratic weights",
    "icc_2_1": "ICC(2,1), one judge",
    "icc_2_k": "ICC(2,k), the judges’ mean",
}
