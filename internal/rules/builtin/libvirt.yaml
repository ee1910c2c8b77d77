# libvirt. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: [libvirt_volume, libvirt_cloudinit_disk, libvirt_network]
    effect: soft
    note: A domain that uses it cannot start again.
    source: inferred
  - held: libvirt_pool
    by: name
    holders: libvirt_volume
    paths: pool
    confidence: inferred
    source: inferred

unique:
  - {types: libvirt_domain, key: name, source: inferred}
  - {types: libvirt_network, key: name, source: inferred}
  - {types: libvirt_pool, key: name, source: inferred}
  - {types: [libvirt_volume, libvirt_cloudinit_disk], key: name, within: pool, source: inferred}
