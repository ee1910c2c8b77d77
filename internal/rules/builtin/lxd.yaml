# LXD. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: lxd_*
    scope: [project, remote]
    source: by nature

holds:
  - held: [lxd_network, lxd_storage_pool]
    source: canonical/lxd#7804, canonical/cloud-init#542, canonical/microcloud#1450
  - held: lxd_profile
    by: name
    holders: lxd_instance
    paths: profiles
    confidence: inferred
    source: inferred
  - held: [lxd_volume, lxd_network_acl, lxd_project]
    confidence: inferred
    source: inferred

unique:
  - {types: lxd_instance, key: name, within: [project, remote, target], source: inferred}
  - {types: lxd_profile, key: name, within: [project, remote, target], source: inferred}
  - {types: lxd_network, key: name, within: [project, remote, target], source: inferred}

passing_errors:
  - in_use:
      - network is currently in use
      - storage pool is currently in use
    source: canonical/cloud-init#542
