# PagerDuty. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: pagerduty_schedule
    holders: pagerduty_escalation_policy
    paths: rule.target.id
    note: Newer providers detach it first, unless it is the only target.
    source: PagerDuty/terraform-provider-pagerduty#1081, PagerDuty/terraform-provider-pagerduty#534, PagerDuty/terraform-provider-pagerduty#43
  - held: pagerduty_user
    holders: pagerduty_schedule
    paths: layer.users
    source: PagerDuty/terraform-provider-pagerduty#833, PagerDuty/terraform-provider-pagerduty#66
  - held: pagerduty_user
    holders: pagerduty_escalation_policy
    paths: rule.target.id
    source: PagerDuty/terraform-provider-pagerduty#66
  - held: pagerduty_team
    holders: pagerduty_schedule
    paths: teams
    error: code 6006
    source: PagerDuty/terraform-provider-pagerduty#358
  - held: pagerduty_team
    holders: pagerduty_escalation_policy
    paths: teams
    confidence: inferred
    source: inferred from PagerDuty/terraform-provider-pagerduty#358
  - held: pagerduty_team
    holders: pagerduty_team
    paths: parent
    confidence: inferred
    source: inferred from PagerDuty/terraform-provider-pagerduty#358
  - held: pagerduty_escalation_policy
    holders: pagerduty_service
    paths: escalation_policy
    confidence: inferred
    source: inferred
  - held: pagerduty_team_membership
    by: user_id
    holders: pagerduty_schedule
    paths: layer.users
    confidence: inferred
    note: A user cannot leave a team while one of the team's escalation policies reaches them.
    source: inferred from PagerDuty/terraform-provider-pagerduty#292, PagerDuty/terraform-provider-pagerduty#212
  - held: pagerduty_team_membership
    by: user_id
    holders: pagerduty_escalation_policy
    paths: rule.target.id
    confidence: inferred
    note: A user cannot leave a team while one of the team's escalation policies reaches them.
    source: inferred from PagerDuty/terraform-provider-pagerduty#558

  # The delete succeeds.
  - held: [
      pagerduty_service, pagerduty_business_service, pagerduty_service_integration, pagerduty_tag,
      pagerduty_user_contact_method, pagerduty_extension, pagerduty_maintenance_window,
    ]
    effect: soft
    source: inferred

unique:
  - {types: pagerduty_service, key: name, source: inferred}
  - {types: pagerduty_escalation_policy, key: name, source: inferred}
  - {types: pagerduty_team, key: name, source: inferred}
  - {types: pagerduty_schedule, key: name, source: inferred}
  - {types: pagerduty_business_service, key: name, source: inferred}
  - {types: pagerduty_user, key: email, fold: true, source: inferred}
  - {types: pagerduty_tag, key: label, source: inferred}
  - {types: pagerduty_team_membership, key: [team_id, user_id], effect: silent, source: inferred}
  - {types: pagerduty_event_orchestration_service, key: service, effect: silent, source: inferred}
  - {types: pagerduty_event_orchestration_router, key: event_orchestration, effect: silent, source: inferred}
  - {types: pagerduty_event_orchestration_global, key: event_orchestration, effect: silent, source: inferred}
  - {types: pagerduty_event_orchestration_unrouted, key: event_orchestration, effect: silent, source: inferred}
  - {types: pagerduty_user_contact_method, key: [user_id, type, address], source: inferred}

passing_errors:
  - in_use:
      - being used by escalation policies
      - Team has existing associations
    source: PagerDuty/terraform-provider-pagerduty#534, PagerDuty/terraform-provider-pagerduty#358

versioned:
  - names: [
      pagerduty_event_orchestration_global, pagerduty_event_orchestration_router,
      pagerduty_event_orchestration_service, pagerduty_event_orchestration_unrouted, pagerduty_schedule.teams,
      pagerduty_tag, pagerduty_team.parent,
    ]
    versions: later than 1.7.4
    source: schema of 3.30.8
