# Octopus Deploy. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: octopusdeploy_environment
    holders: octopusdeploy_lifecycle
    paths: phase
    source: OctopusDeployLabs/terraform-provider-octopusdeploy#499
  - held: [
      octopusdeploy_lifecycle, octopusdeploy_project_group, octopusdeploy_library_variable_set,
      octopusdeploy_static_worker_pool, octopusdeploy_machine_policy,
    ]
    confidence: inferred
    source: inferred from OctopusDeployLabs/terraform-provider-octopusdeploy#499

unique:
  - {types: octopusdeploy_environment, key: name, within: space_id, fold: true, source: inferred}
  - {types: octopusdeploy_lifecycle, key: name, within: space_id, fold: true, source: inferred}
  - {types: octopusdeploy_project, key: name, within: space_id, fold: true, source: inferred}
  - {types: octopusdeploy_project_group, key: name, within: space_id, fold: true, source: inferred}
  - {types: octopusdeploy_library_variable_set, key: name, within: space_id, fold: true, source: inferred}
