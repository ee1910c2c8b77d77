# F5 BIG-IP. docs/rules.md explains the format and the source marks.
version: 1

identifiers: full_path

holds:
  - held: bigip_ltm_monitor
    by: name
    holders: bigip_ltm_pool
    paths: monitors
    error: "01070083"
    source: F5Networks/terraform-provider-bigip#187
  - held: bigip_ltm_pool
    by: name
    holders: bigip_ltm_virtual_server
    paths: pool
    error: "01070265"
    source: F5Networks/terraform-provider-bigip#970
  - held: bigip_ltm_profile_client_ssl
    by: name
    holders: bigip_ltm_virtual_server
    paths: client_profiles
    error: "01070265"
    source: F5Networks/terraform-provider-bigip#914
  - held: bigip_ltm_irule
    by: name
    holders: bigip_ltm_virtual_server
    paths: irules
    error: "01070265"
    source: F5Networks/k8s-bigip-ctlr#2799

kinds:
  - id: bigip/objects
    types: [bigip_ltm_*, bigip_ssl_*, bigip_net_*]
    except: bigip_ltm_pool_attachment
    what: a BIG-IP object
    effect: hard
    source: inferred from F5Networks/terraform-provider-bigip#187, F5Networks/terraform-provider-bigip#914

unique:
  - {types: bigip_ltm_monitor, key: name, source: inferred}
  - {types: bigip_ltm_pool, key: name, source: inferred}
  - {types: bigip_ltm_node, key: name, source: inferred}
  - {types: bigip_ltm_virtual_server, key: name, source: inferred}
  - {types: bigip_ltm_irule, key: name, source: inferred}
  - {types: bigip_ltm_policy, key: name, source: inferred}
  - {types: bigip_ltm_datagroup, key: name, source: inferred}
  - {types: bigip_ltm_snatpool, key: name, source: inferred}
  - {types: bigip_ltm_profile_*, key: name, source: inferred}
  - {types: bigip_ltm_persistence_profile_*, key: name, source: inferred}
  - {types: bigip_net_vlan, key: name, source: inferred}
  - {types: bigip_net_selfip, key: name, source: inferred}
  - {types: bigip_ssl_certificate, key: name, within: partition, effect: silent, source: inferred}
  - {types: bigip_ssl_key, key: name, within: partition, effect: silent, source: inferred}

passing_errors:
  - in_use: cannot be deleted because it is in use
    source: F5Networks/terraform-provider-bigip#914
