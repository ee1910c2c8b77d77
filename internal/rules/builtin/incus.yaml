# Incus. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: incus_*
    scope: [project, remote]
    source: by nature

holds:
  - held: [incus_network, incus_storage_pool]
    confidence: inferred
    source: inferred from canonical/lxd#7804
  - held: incus_profile
    by: name
    holders: incus_instance
    paths: profiles
    confidence: inferred
    source: inferred
  - held: [incus_storage_volume, incus_network_acl, incus_project]
    confidence: inferred
    source: inferred

unique:
  - {types: incus_instance, key: name, within: [project, remote, target], source: inferred}
  - {types: incus_profile, key: name, within: [project, remote, target], source: inferred}
  - {types: incus_network, key: name, within: [project, remote, target], source: inferred}

passing_errors:
  - in_use:
      - network is currently in use
      - storage pool is currently in use
    source: canonical/cloud-init#542
