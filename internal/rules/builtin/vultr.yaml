# Vultr. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: vultr_vpc
    source: vultr/terraform-provider-vultr#363
  - held: vultr_vpc2
    confidence: inferred
    source: inferred from vultr/terraform-provider-vultr#363
  - held: [vultr_instance, vultr_ssh_key, vultr_startup_script, vultr_snapshot, vultr_firewall_group]
    effect: soft
    source: inferred

unique:
  - {types: [vultr_instance, vultr_firewall_group], effect: none, source: inferred}
