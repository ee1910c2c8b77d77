# Linode. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: [linode_vpc, linode_vpc_subnet, linode_placement_group]
    confidence: inferred
    source: inferred
  - held: [linode_instance, linode_firewall, linode_sshkey, linode_stackscript, linode_image, linode_nodebalancer]
    effect: soft
    source: inferred

kinds:
  - id: linode/watchers
    types: [linode_domain_record, linode_firewall, linode_nodebalancer_node]
    what: a record, a firewall or a backend
    observer: true
    source: by nature

unique:
  - {types: linode_instance, key: label, source: inferred}
  - {types: linode_volume, key: label, source: inferred}
  - {types: linode_firewall, key: label, source: inferred}
  - {types: linode_nodebalancer, key: label, source: inferred}
  - {types: linode_vpc, key: label, source: inferred}
  - {types: linode_lke_cluster, key: label, source: inferred}
  - {types: linode_vpc_subnet, key: label, within: vpc_id, source: inferred}
  - {types: linode_vpc_subnet, key: vpc_id, overlap: ipv4, source: inferred}
  - {types: linode_domain, key: domain, fold: true, worldwide: true, source: inferred}
  - {types: linode_nodebalancer_config, key: [nodebalancer_id, port], source: inferred}
