# FortiOS. docs/rules.md explains the format and the source marks.
version: 1

identifiers: [fosid, policyid]

providers:
  - types: fortios_*
    scope: vdomparam
    source: by nature

holds:
  - held: [fortios_firewall_address, fortios_firewall_addrgrp]
    by: name
    holders: fortios_firewall_addrgrp
    paths: [member.name, exclude_member.name]
    error: Return code -23
    source: fortinetdev/terraform-provider-fortios#186
  - held: [fortios_firewall_address, fortios_firewall_addrgrp]
    by: name
    holders: fortios_firewall_policy
    paths: [srcaddr.name, dstaddr.name]
    error: Return code -23
    source: fortinetdev/terraform-provider-fortios#297
  - held: [fortios_firewall_vip, fortios_firewall_vipgrp]
    by: name
    holders: fortios_firewall_policy
    paths: dstaddr.name
    confidence: inferred
    error: Return code -23
    source: inferred from fortinetdev/terraform-provider-fortios#297
  - held: fortios_firewall_vip
    by: name
    holders: fortios_firewall_vipgrp
    paths: member.name
    confidence: inferred
    error: Return code -23
    source: inferred from fortinetdev/terraform-provider-fortios#297
  - held: [fortios_firewallservice_custom, fortios_firewallservice_group]
    by: name
    holders: fortios_firewall_policy
    paths: service.name
    confidence: inferred
    error: Return code -23
    source: inferred from fortinetdev/terraform-provider-fortios#297
  - held: [fortios_firewallservice_custom, fortios_firewallservice_group]
    by: name
    holders: fortios_firewallservice_group
    paths: member.name
    confidence: inferred
    error: Return code -23
    source: inferred from fortinetdev/terraform-provider-fortios#297
  - held: fortios_firewall_ippool
    by: name
    holders: fortios_firewall_policy
    paths: poolname.name
    confidence: inferred
    error: Return code -23
    source: inferred from fortinetdev/terraform-provider-fortios#297

  # Addresses, interfaces and services have separate names.
  - held: [fortios_firewall_address, fortios_firewall_addrgrp]
    holders: fortios_firewall_policy
    paths: [name, srcintf, dstintf, service]
    effect: none
    source: by nature

kinds:
  - id: fortios/objects
    types: fortios_*
    what: an entry in the configuration of a FortiGate
    effect: hard
    source: inferred from fortinetdev/terraform-provider-fortios#297, fortinetdev/terraform-provider-fortios#361

unique:
  - types: [fortios_firewall_address, fortios_firewall_addrgrp, fortios_firewall_vip, fortios_firewall_vipgrp]
    key: name
    within: vdomparam
    source: inferred
  - types: [fortios_firewallservice_custom, fortios_firewallservice_group]
    key: name
    within: vdomparam
    source: inferred
  - {types: fortios_firewall_ippool, key: name, within: vdomparam, source: inferred}
  - {types: fortios_firewall_policy, key: name, within: vdomparam, source: inferred}
  - {types: fortios_system_zone, key: name, within: vdomparam, source: inferred}
  - {types: fortios_vpnipsec_phase1interface, key: name, within: vdomparam, source: inferred}
  - {types: fortios_vpnipsec_phase2interface, key: name, within: vdomparam, source: inferred}
  - {types: fortios_user_local, key: name, within: vdomparam, source: inferred}
  - {types: fortios_user_group, key: name, within: vdomparam, source: inferred}

passing_errors:
  - in_use: The entry is used by other
    source: fortinetdev/terraform-provider-fortios#297
