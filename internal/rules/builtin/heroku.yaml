# Heroku. docs/rules.md explains the format and the source marks.
version: 1

text: [config_vars, sensitive_config_vars, all_config_vars]

holds:
  - held: [heroku_app, heroku_addon, heroku_build, heroku_slug, heroku_pipeline]
    effect: soft
    note: Its attachments go with it.
    source: inferred

unique:
  - {types: heroku_app, key: name, worldwide: true, source: inferred}
  - {types: heroku_domain, key: hostname, fold: true, worldwide: true, source: inferred}
  - {types: heroku_pipeline_coupling, key: app_id, source: inferred}
  - {types: heroku_formation, key: [app_id, type], effect: silent, source: inferred}
