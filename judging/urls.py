from django.urls import include, path

from campaigns.urls import API, CAMPAIGN, TRACK
from judging.api import judge as judge_api
from judging.api import organiser as organiser_api
from judging.api import planning as planning_api
from judging.api import terminology as terminology_api
from judging.views import judge, judges, panels, planning, terminology

PANEL = TRACK + "panels/<slug:panel>/"

judges_own_api = [
    path("sync/", judge_api.Sync.as_view(), name="api-sync"),
    path("assignments/", judge_api.Assignments.as_view(), name="api-assignments"),
    path(
        "assignments/<uuid:pk>/judgment/",
        judge_api.AssignmentJudgment.as_view(),
        name="api-judgment",
    ),
    path("assignments/<uuid:pk>/context/", judge_api.Context.as_view(), name="api-context"),
    path("judgments/", judge_api.OwnJudgments.as_view(), name="api-own-judgments"),
    path("judge/", judge_api.Welcome.as_view(), name="api-welcome"),
    path("markings/<int:pk>/", terminology_api.OwnMarking.as_view(), name="api-own-marking"),
]

panel_pages = [
    path("", panels.panel_progress, name="panel"),
    path("state/", panels.set_state, name="panel-state"),
    path("settings/", panels.panel_settings, name="panel-settings"),
    path("results/", panels.panel_results, name="panel-results"),
    path("plan/", planning.plan, name="plan"),
    path("automatic/", planning.automatic_judges, name="automatic"),
    path("pool.<slug:suffix>", planning.pool_file, name="pool-file"),
    path("remarks/", panels.remarks, name="panel-remarks"),
    path("new-criterion/", panels.criterion, name="new-criterion"),
    path("criteria/<slug:name>/", panels.criterion, name="criterion"),
    path("judges/<int:pk>/", panels.quota, name="quota"),
]

campaign_api = [
    path("judges/", organiser_api.Judges.as_view(), name="api-judges"),
    path("judges/<int:pk>/link/", organiser_api.JudgeLink.as_view(), name="api-judge-link"),
    path("judgments.csv", organiser_api.JudgmentsCsv.as_view(), name="api-judgments-csv"),
    path("terminology/", terminology_api.Entries.as_view(), name="api-terminology"),
    path("terminology.<slug:suffix>", terminology_api.Export.as_view(), name="api-export"),
]

track_api = [
    path("panels/", organiser_api.Panels.as_view(), name="api-panels"),
    path("decisions/", terminology_api.Decisions.as_view(), name="api-decisions"),
    path("markings/", terminology_api.Markings.as_view(), name="api-markings"),
    path(
        "references/<int:pk>/enrichment/",
        terminology_api.Enrichment.as_view(),
        name="api-enrichment",
    ),
]

panel_api = [
    path("", organiser_api.PanelDetail.as_view(), name="api-panel"),
    path("results/", organiser_api.PanelResults.as_view(), name="api-panel-results"),
    path("judges/<int:pk>/", organiser_api.SeatQuota.as_view(), name="api-quota"),
    path("plan/", planning_api.Plan.as_view(), name="api-plan"),
    path("pool.<slug:suffix>", planning_api.PoolFile.as_view(), name="api-pool-file"),
    path("automatic/", planning_api.AutomaticJudges.as_view(), name="api-automatic"),
    path(
        "automatic/<int:pk>/",
        planning_api.AutomaticJudgeDetail.as_view(),
        name="api-automatic-judge",
    ),
]

urlpatterns = [
    path(API, include(judges_own_api)),
    path("judge/<slug:token>/", judge.judging_page, name="judge"),
    path(CAMPAIGN + "judges/", judges.judge_list, name="judges"),
    path(CAMPAIGN + "judges/links/", judges.links, name="judge-links"),
    path(CAMPAIGN + "judgments.csv", judges.judgments_csv, name="judgments-csv"),
    path("judge/<slug:token>/markings/<int:pk>/", judge.marking_page, name="marking"),
    path(CAMPAIGN + "terminology/", terminology.browse, name="terminology"),
    path(CAMPAIGN + "terminology/index/", terminology.corpus_index, name="corpus-index"),
    path(CAMPAIGN + "terminology.<slug:suffix>", terminology.export, name="export"),
    path(TRACK + "entry/", terminology.entry, name="entry"),
    path(TRACK + "markings/", terminology.markings, name="markings"),
    path(TRACK + "references/<int:pk>/enrich/", terminology.enrich, name="enrich"),
    path(TRACK + "panels/", panels.panel_list, name="panels"),
    path(TRACK + "new-panel/", panels.panel_settings, name="new-panel"),
    path(PANEL, include(panel_pages)),
    path(API + CAMPAIGN, include(campaign_api)),
    path(API + TRACK, include(track_api)),
    path(API + PANEL, include(panel_api)),
]
