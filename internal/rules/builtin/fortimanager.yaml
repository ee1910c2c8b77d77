# FortiManager. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: fortimanager_*
    scope: adom
    source: by nature

holds:
  - held: fortimanager_object_firewall_address
    by: name
    holders: fortimanager_object_firewall_addrgrp
    paths: member
    error: err -10015
    source: fortinetdev/terraform-provider-fortimanager#84
  - held: fortimanager_object_firewall_service_custom
    by: name
    holders: fortimanager_packages_firewall_policy
    paths: service
    error: err -10015
    source: fortinetdev/terraform-provider-fortimanager#64

kinds:
  - id: fortimanager/objects
    types: fortimanager_object_*
    what: a FortiManager object
    effect: hard
    names: unique
    source: inferred from fortinetdev/terraform-provider-fortimanager#84, fortinetdev/terraform-provider-fortimanager#64

passing_errors:
  - in_use: "-10015: used"
    source: fortinetdev/terraform-provider-fortimanager#19
