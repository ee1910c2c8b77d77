# New Relic. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: newrelic_notification_destination
    holders: newrelic_notification_channel
    paths: destination_id
    error: ENTITY_IN_USE
    source: newrelic/terraform-provider-newrelic#3021
  - held: newrelic_notification_channel
    holders: newrelic_workflow
    paths: destination.channel_id
    confidence: inferred
    source: inferred from newrelic/terraform-provider-newrelic#3021
  - held: newrelic_user
    holders: newrelic_group
    paths: user_ids
    confidence: inferred
    note: The delete succeeds, and the update of the group then fails.
    source: inferred from newrelic/terraform-provider-newrelic#2761

  # The delete succeeds.
  - held: [
      newrelic_alert_policy, newrelic_alert_channel, newrelic_nrql_alert_condition, newrelic_synthetics_*monitor,
      newrelic_synthetics_secure_credential,
    ]
    effect: soft
    source: inferred

kinds:
  - id: newrelic/watchers
    types: [
      newrelic_one_dashboard*, newrelic_nrql_alert_condition, newrelic_alert_muting_rule, newrelic_entity_tags,
      newrelic_workload,
    ]
    what: a dashboard or an alert
    observer: true
    source: by nature

unique:
  - {types: newrelic_workflow, key: name, within: account_id, source: inferred}
  - {types: newrelic_synthetics_secure_credential, key: key, within: account_id, fold: true, source: inferred}
  - types: [
      newrelic_alert_policy, newrelic_nrql_alert_condition, newrelic_one_dashboard, newrelic_notification_channel,
      newrelic_notification_destination,
    ]
    effect: none
    source: inferred

passing_errors:
  - in_use: ENTITY_IN_USE
    source: newrelic/terraform-provider-newrelic#3021
