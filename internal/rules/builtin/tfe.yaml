# HCP Terraform and Terraform Enterprise. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: tfe_agent_pool
    holders: [tfe_workspace, tfe_workspace_settings]
    paths: agent_pool_id
    source: hashicorp/hcp-terraform-operator#5
  - held: tfe_project
    holders: tfe_workspace
    paths: project_id
    confidence: inferred
    source: inferred

  # The delete succeeds.
  - held: [
      tfe_workspace, tfe_team, tfe_variable_set, tfe_policy_set, tfe_policy, tfe_sentinel_policy,
      tfe_organization_membership,
    ]
    effect: soft
    note: Its links go with it.
    source: inferred

kinds:
  - id: tfe/variables
    types: tfe_variable
    what: a stored value
    observer: true
    source: by nature

unique:
  - {types: tfe_workspace, key: name, within: organization, source: inferred}
  - {types: tfe_project, key: name, within: organization, source: inferred}
  - {types: tfe_team, key: name, within: organization, source: inferred}
  - {types: tfe_variable_set, key: name, within: organization, source: inferred}
  - {types: tfe_policy_set, key: name, within: organization, source: inferred}
  - {types: tfe_agent_pool, key: name, within: organization, source: inferred}
  - {types: tfe_variable, key: [key, category, workspace_id|variable_set_id], source: inferred}
  - {types: tfe_team_access, key: [team_id, workspace_id], source: inferred}
  - {types: tfe_team_project_access, key: [team_id, project_id], source: inferred}
  - {types: tfe_run_trigger, key: [workspace_id, sourceable_id], source: inferred}
  - {types: tfe_workspace_variable_set, key: [workspace_id, variable_set_id], effect: silent, source: inferred}
  - {types: tfe_team_token, key: team_id, within: description, effect: silent, source: inferred}
