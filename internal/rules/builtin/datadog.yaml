# Datadog. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: datadog_monitor
    holders: datadog_service_level_objective
    paths: monitor_ids
    unless: force_delete
    error: is referenced in slos
    source: DataDog/terraform-provider-datadog#439, DataDog/terraform-provider-datadog#756
  - held: datadog_monitor
    holders: datadog_monitor
    paths: query
    unless: force_delete
    note: A composite monitor names it in its query.
    source: DataDog/terraform-provider-datadog#519
  - held: datadog_synthetics_test
    by: monitor_id
    holders: datadog_service_level_objective
    paths: monitor_ids
    confidence: inferred
    unless: force_delete_dependencies
    source: inferred from DataDog/terraform-provider-datadog#439, DataDog/terraform-provider-datadog#2474
  - held: datadog_synthetics_test
    by: monitor_id
    holders: datadog_monitor
    paths: query
    confidence: inferred
    unless: force_delete_dependencies
    source: inferred from DataDog/terraform-provider-datadog#519, DataDog/terraform-provider-datadog#2474
  - held: datadog_synthetics_test
    holders: datadog_synthetics_test
    paths: "*_step.**.subtest_public_id"
    confidence: inferred
    unless: force_delete_dependencies
    source: inferred from DataDog/terraform-provider-datadog#2474
  - held: datadog_synthetics_test
    holders: datadog_synthetics_global_variable
    paths: parse_test_id
    confidence: inferred
    unless: force_delete_dependencies
    source: inferred from DataDog/terraform-provider-datadog#2474
  - held: datadog_service_level_objective
    holders: datadog_dashboard
    paths: widget.**.slo_id
    unless: force_delete
    source: DataDog/terraform-provider-datadog#1436, DataDog/terraform-provider-datadog#667
  - held: datadog_service_level_objective
    holders: datadog_dashboard_json
    paths: dashboard
    confidence: inferred
    unless: force_delete
    source: inferred from DataDog/terraform-provider-datadog#667
  - held: datadog_synthetics_global_variable
    holders: datadog_synthetics_test
    paths: [config_variable.id, browser_variable.id]
    confidence: inferred
    source: inferred
  - held: datadog_synthetics_private_location
    holders: datadog_synthetics_test
    paths: locations
    confidence: inferred
    source: inferred

  # Text, under names that other providers use for links.
  - held: "*"
    holders: datadog_monitor
    paths: [message, escalation_message, name, monitor_thresholds]
    effect: none
    source: by nature
  - held: "*"
    holders: [datadog_synthetics_test, datadog_downtime, datadog_downtime_schedule]
    paths: message
    effect: none
    source: by nature

  # The delete succeeds.
  - held: datadog_monitor
    effect: soft
    note: Only objectives and composite monitors hold a monitor.
    source: inferred
  - held: [
      datadog_user, datadog_role, datadog_team, datadog_service_account, datadog_api_key, datadog_application_key,
      datadog_webhook, datadog_dashboard, datadog_dashboard_json, datadog_dashboard_list, datadog_logs_custom_pipeline,
      datadog_logs_index, datadog_logs_archive, datadog_logs_metric, datadog_integration_*,
    ]
    effect: soft
    source: inferred

kinds:
  - id: datadog/watchers
    types: [
      datadog_dashboard*, datadog_timeboard, datadog_screenboard, datadog_powerpack, datadog_downtime*,
      datadog_logs_*_order, datadog_restriction_policy,
    ]
    what: a dashboard, a downtime or an ordering
    observer: true
    source: by nature

unique:
  - types: datadog_monitor
    key: [name, query]
    within: message
    note: Only a monitor that repeats another in name, query and message is refused.
    error: Duplicate of an existing monitor_id
    source: inferred
  - types: [datadog_service_level_objective, datadog_synthetics_test, datadog_dashboard, datadog_logs_custom_pipeline]
    effect: none
    source: inferred
  - {types: datadog_synthetics_global_variable, key: name, source: inferred}
  - {types: datadog_role, key: name, source: inferred}
  - {types: datadog_webhook, key: name, source: inferred}
  - {types: datadog_webhook_custom_variable, key: name, source: inferred}
  - {types: datadog_logs_metric, key: name, source: inferred}
  - {types: datadog_spans_metric, key: name, source: inferred}
  - {types: datadog_api_key, key: name, source: inferred}
  - {types: datadog_logs_index, key: name, reserved: for good after the delete, source: inferred}
  - {types: datadog_team, key: handle, source: inferred}
  - {types: datadog_team_membership, key: [team_id, user_id], source: inferred}
  - {types: datadog_metric_tag_configuration, key: metric_name, source: inferred}
  - {types: datadog_integration_pagerduty_service_object, key: service_name, source: inferred}
  - {types: datadog_integration_slack_channel, key: [account_name, channel_name], source: inferred}
  - {types: datadog_integration_aws_account, key: aws_account_id, source: inferred}
  - {types: datadog_user, key: email, fold: true, effect: silent, source: inferred}
  - {types: datadog_restriction_policy, key: resource_id, effect: silent, source: inferred}

passing_errors:
  - in_use:
      - is referenced in slos
      - is referenced in dashboard_id
    source: DataDog/terraform-provider-datadog#439, DataDog/terraform-provider-datadog#1436

versioned:
  - names: [datadog_screenboard, datadog_timeboard]
    versions: earlier than 3.82.0
    source: schema of 2.12.0
  - names: [
      datadog_api_key, datadog_application_key, datadog_dashboard_json, datadog_downtime_schedule,
      datadog_integration_aws_account, datadog_integration_slack_channel, datadog_logs_metric,
      datadog_metric_tag_configuration, datadog_monitor.monitor_thresholds, datadog_powerpack,
      datadog_restriction_policy, datadog_role, datadog_service_account, datadog_service_level_objective.force_delete,
      datadog_spans_metric, datadog_synthetics_global_variable, datadog_synthetics_private_location,
      datadog_synthetics_test.*_step.**.subtest_public_id, datadog_synthetics_test.browser_variable.id,
      datadog_synthetics_test.config_variable.id, datadog_synthetics_test.force_delete_dependencies, datadog_team,
      datadog_team_membership, datadog_webhook, datadog_webhook_custom_variable,
    ]
    versions: later than 2.12.0
    source: schema of 3.82.0
