# Proxmox VE. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: proxmox_virtual_environment_pool
    confidence: inferred
    source: inferred
  - held: [
      proxmox_virtual_environment_vm, proxmox_virtual_environment_container, proxmox_virtual_environment_file,
      proxmox_virtual_environment_download_file,
    ]
    effect: soft
    source: inferred

unique:
  - {types: [proxmox_virtual_environment_vm, proxmox_virtual_environment_container], key: vm_id, source: inferred}
  - {types: [proxmox_vm_qemu, proxmox_lxc], key: vmid, source: inferred}
  - {types: proxmox_virtual_environment_pool, key: pool_id, source: inferred}
