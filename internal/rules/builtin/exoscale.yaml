# Exoscale. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: exoscale_security_group
    holders: exoscale_compute_instance
    paths: security_group_ids
    error: Conflict
    source: exoscale/terraform-provider-exoscale#537, exoscale/terraform-provider-exoscale#453
  - held: [exoscale_security_group, exoscale_private_network, exoscale_anti_affinity_group]
    confidence: inferred
    source: inferred from exoscale/terraform-provider-exoscale#537
  - held: exoscale_elastic_ip
    holders: exoscale_compute_instance
    paths: elastic_ip_ids
    effect: detached
    source: exoscale/terraform-provider-exoscale#460, exoscale/terraform-provider-exoscale#453
  - held: [exoscale_compute_instance, exoscale_ssh_key]
    effect: soft
    source: inferred

unique:
  - {types: exoscale_security_group, key: name, source: inferred}
  - {types: exoscale_anti_affinity_group, key: name, source: inferred}
  - {types: exoscale_ssh_key, key: name, source: inferred}

passing_errors:
  - in_use: in use by virtual machines
    source: exoscale/terraform-provider-exoscale#537
