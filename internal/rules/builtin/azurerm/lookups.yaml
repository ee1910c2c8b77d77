# Types: azurerm_subnet azurerm_network_security_group azurerm_public_ip
# What --live asks. No data source lists the users of a subnet or a group, so each interface of the subscription is read.
version: 1

lookups:
  - id: azurerm/interfaces-in-subnet
    types: azurerm_subnet
    what: network interface
    data: azurerm_resources
    arguments: type = "Microsoft.Network/networkInterfaces"
    results: resources
    details: azurerm_network_interface
    details_arguments: &interface |
      name                = "{name}"
      resource_group_name = "{resource_group_name}"
    where: {ip_configuration.subnet_id: "{id}"}
    owners:
      - types: azurerm_network_interface
        when: {id: "{id}"}
      - types: azurerm_private_endpoint
        when: {id: "{network_interface.id}"}
      - types: azurerm_private_link_service
        when: {name: "{name}.nic.*"}
    source: inferred
  - id: azurerm/interfaces-in-group
    types: azurerm_network_security_group
    what: network interface
    data: azurerm_resources
    arguments: type = "Microsoft.Network/networkInterfaces"
    results: resources
    details: azurerm_network_interface
    details_arguments: *interface
    where: {network_security_group_id: "{id}"}
    owners:
      - types: azurerm_network_interface
        when: {id: "{id}"}
      - types: azurerm_network_interface_security_group_association
        when: {id: "{network_interface_id}"}
        link_only: true
    source: inferred
  - id: azurerm/attachment-of-address
    types: azurerm_public_ip
    finds: count
    what: attachment
    data: azurerm_public_ips
    arguments: |
      resource_group_name = "{resource_group_name}"
      attachment_status   = "Attached"
    results: public_ips
    where: {id: "{id}"}
    owners:
      - types: azurerm_*
    source: inferred
