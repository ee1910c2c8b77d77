# Opsgenie. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: opsgenie_user
    holders: opsgenie_team
    paths: member.id
    source: opsgenie/terraform-provider-opsgenie#184, opsgenie/terraform-provider-opsgenie#335
  - held: opsgenie_user
    holders: opsgenie_schedule_rotation
    paths: participant.id
    source: opsgenie/terraform-provider-opsgenie#184, opsgenie/terraform-provider-opsgenie#335
  - held: [opsgenie_user, opsgenie_schedule, opsgenie_team]
    holders: opsgenie_escalation
    paths: rules.recipient.id
    confidence: inferred
    source: inferred from opsgenie/terraform-provider-opsgenie#335
  - held: opsgenie_schedule
    by: [id, name]
    holders: opsgenie_team_routing_rule
    paths: notify
    source: opsgenie/terraform-provider-opsgenie#120
  - held: opsgenie_escalation
    by: [id, name]
    holders: opsgenie_team_routing_rule
    paths: notify
    source: opsgenie/terraform-provider-opsgenie#37, opsgenie/terraform-provider-opsgenie#308

unique:
  - {types: opsgenie_team, key: name, source: inferred}
  - {types: opsgenie_schedule, key: name, source: inferred}
  - {types: opsgenie_escalation, key: name, source: inferred}
  - {types: opsgenie_api_integration, key: name, source: inferred}
  - {types: opsgenie_heartbeat, key: name, source: inferred}
  - {types: opsgenie_user, key: username, fold: true, source: inferred}
