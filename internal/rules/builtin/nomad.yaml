# Nomad. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: nomad_quota_specification
    by: name
    holders: nomad_namespace
    paths: quota
    source: hashicorp/nomad#23672
  - held: nomad_namespace
    source: hashicorp/nomad#17088, hashicorp/nomad#23499
  - held: nomad_node_pool
    source: hashicorp/nomad#17457

  # The delete succeeds.
  - held: [nomad_acl_policy, nomad_acl_role, nomad_acl_token, nomad_job, nomad_variable]
    effect: soft
    source: inferred

unique:
  # These are written by name, so a second create succeeds.
  - {types: nomad_acl_policy, key: name, effect: silent, source: inferred}
  - {types: nomad_namespace, key: name, effect: silent, source: inferred}
  - {types: nomad_node_pool, key: name, effect: silent, source: inferred}
  - {types: nomad_quota_specification, key: name, effect: silent, source: inferred}
  - {types: nomad_job, key: name, within: namespace, effect: silent, source: inferred}
  - {types: nomad_variable, key: path, within: namespace, effect: silent, source: inferred}
  - {types: nomad_acl_role, key: name, source: inferred}

passing_errors:
  - in_use:
      - has non-terminal jobs
      - since it is referenced by the following
    source: hashicorp/nomad#23499, hashicorp/nomad#23672
