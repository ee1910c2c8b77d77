# Grafana. docs/rules.md explains the format and the source marks.
version: 1

text: [config_json, model_json]

providers:
  - types: grafana_*
    scope: org_id
    source: by nature

holds:
  - held: grafana_contact_point
    by: name
    holders: grafana_notification_policy
    paths: "**.contact_point"
    source: grafana/terraform-provider-grafana#1806, grafana/grafana#64229
  - held: grafana_contact_point
    by: name
    holders: grafana_rule_group
    paths: rule.notification_settings.contact_point
    source: grafana/terraform-provider-grafana#1664
  - held: grafana_library_panel
    by: uid
    holders: grafana_dashboard
    paths: config_json
    confidence: inferred
    source: inferred
  - held: grafana_folder
    by: uid
    holders: grafana_rule_group
    paths: folder_uid
    confidence: inferred
    note: Grafana refuses the delete, or removes the rules with the folder.
    source: inferred from grafana/terraform-provider-grafana#855
  - held: grafana_folder
    by: [id, uid]
    holders: grafana_dashboard
    paths: folder
    confidence: inferred
    note: The delete succeeds, and takes the dashboard with it.
    source: inferred
  - held: grafana_folder
    by: uid
    holders: grafana_library_panel
    paths: folder_uid
    confidence: inferred
    source: inferred from grafana/grafana#39175
  - held: grafana_machine_learning_holiday
    holders: grafana_machine_learning_job
    paths: holidays
    confidence: inferred
    source: inferred

  # The provider detaches first.
  - held: grafana_mute_timing
    by: name
    holders: grafana_notification_policy
    paths: policy.**.mute_timings
    effect: detached
    source: grafana/terraform-provider-grafana#1608
  - held: grafana_mute_timing
    by: name
    holders: grafana_rule_group
    paths: rule.notification_settings.mute_timings
    effect: detached
    source: grafana/terraform-provider-grafana#1724
  - held: grafana_synthetic_monitoring_probe
    holders: grafana_synthetic_monitoring_check
    paths: probes
    effect: detached
    note: The delete fails if it is the check's last probe.
    source: grafana/terraform-provider-grafana#1386

  # The delete succeeds.
  - held: grafana_data_source
    effect: soft
    note: Rules and panels that query it fail.
    source: grafana/grafana#53357
  - held: [
      grafana_dashboard, grafana_message_template, grafana_team, grafana_user, grafana_service_account,
      grafana_*_token, grafana_oncall_escalation_chain, grafana_oncall_on_call_shift,
    ]
    effect: soft
    source: inferred

unique:
  - {types: grafana_data_source, key: name, within: org_id, source: inferred}
  - {types: grafana_team, key: name, within: org_id, source: inferred}
  - {types: grafana_service_account, key: name, within: org_id, source: inferred}
  - {types: grafana_mute_timing, key: name, within: org_id, source: inferred}
  - {types: grafana_organization, key: name, source: inferred}
  - {types: grafana_user, key: email, fold: true, source: inferred}
  - {types: grafana_folder, key: uid, within: org_id, source: inferred}
  - {types: grafana_library_panel, key: uid, within: org_id, source: inferred}
  - {types: grafana_role, key: name, within: org_id, source: inferred}
  - {types: grafana_rule_group, key: [folder_uid, name], within: org_id, source: inferred}
  - {types: grafana_contact_point, key: name, within: org_id, source: inferred}
  - {types: grafana_service_account_token, key: [service_account_id, name], source: inferred}
  - {types: grafana_cloud_stack, key: slug, worldwide: true, source: inferred}
  - {types: grafana_cloud_access_policy, key: name, within: region, source: inferred}
  - {types: grafana_synthetic_monitoring_check, key: [job, target], source: inferred}
  - {types: grafana_synthetic_monitoring_probe, key: name, source: inferred}
  - {types: grafana_oncall_escalation_chain, key: name, source: inferred}
  - {types: grafana_oncall_schedule, key: name, source: inferred}

  # These are written by name, so a second create succeeds.
  - {types: grafana_message_template, key: name, within: org_id, effect: silent, source: inferred}
  - {types: grafana_folder_permission, key: folder_uid, within: org_id, effect: silent, source: inferred}
  - {types: grafana_dashboard_permission, key: dashboard_uid, within: org_id, effect: silent, source: inferred}
  - {types: grafana_data_source_permission, key: datasource_uid, within: org_id, effect: silent, source: inferred}
  - {types: grafana_role_assignment, key: role_uid, within: org_id, effect: silent, source: inferred}

inline:
  - parents: grafana_folder_permission
    attribute: permissions
    children: grafana_folder_permission_item
    link: folder_uid
    by: folder_uid
    source: inferred
  - parents: grafana_dashboard_permission
    attribute: permissions
    children: grafana_dashboard_permission_item
    link: dashboard_uid
    by: dashboard_uid
    source: inferred

passing_errors:
  - in_use:
      - is currently used by a notification policy
      - folder contains alert rules
    source: grafana/grafana#64229, grafana/terraform-provider-grafana#855
