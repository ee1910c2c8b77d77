# Outscale. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: outscale_security_group
    holders: outscale_vm
    paths: security_group_ids
    source: outscale/terraform-provider-outscale#622
  - held: outscale_security_group
    holders: outscale_load_balancer
    paths: security_groups
    source: outscale/terraform-provider-outscale#622
  - held: [outscale_security_group, outscale_net, outscale_subnet]
    confidence: inferred
    source: inferred from outscale/terraform-provider-outscale#622

unique:
  - {types: outscale_security_group, key: security_group_name, within: net_id, source: inferred}
  - {types: outscale_subnet, key: net_id, overlap: ip_range, source: inferred}
