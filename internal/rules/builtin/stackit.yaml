# STACKIT. docs/rules.md explains the format and the source marks.
version: 1

holds:
  # A label is what attaches a project to its area.
  - held: stackit_network_area
    by: network_area_id
    holders: stackit_resourcemanager_project
    paths: labels
    source: stackitcloud/terraform-provider-stackit#907
  - held: [stackit_network, stackit_security_group]
    confidence: inferred
    source: inferred

passing_errors:
  - in_use: You still have projects attached
    source: stackitcloud/terraform-provider-stackit#907
