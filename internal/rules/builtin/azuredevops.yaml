# Azure DevOps. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: [
      azuredevops_variable_group, azuredevops_serviceendpoint_*, azuredevops_group, azuredevops_user_entitlement,
      azuredevops_environment, azuredevops_git_repository,
    ]
    effect: soft
    note: Pipelines that use it fail.
    source: inferred

unique:
  - {types: azuredevops_agent_pool, key: name, fold: true, source: aztfmod/level0#22}
  - {types: azuredevops_project, key: name, fold: true, source: inferred}
  - {types: azuredevops_git_repository, key: name, within: project_id, fold: true, source: inferred}
  - {types: azuredevops_variable_group, key: name, within: project_id, fold: true, source: inferred}
  - {types: azuredevops_environment, key: name, within: project_id, fold: true, source: inferred}
  - {types: azuredevops_team, key: name, within: project_id, fold: true, source: inferred}
  - {types: azuredevops_build_definition, key: name, within: [project_id, path], fold: true, source: inferred}
  - {types: azuredevops_serviceendpoint_*, key: service_endpoint_name, within: project_id, fold: true, source: inferred}
