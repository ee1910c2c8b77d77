# Types: azurerm_*_security_group azurerm_route_table azurerm_ip_group azurerm_lb_* azurerm_*firewall_policy azurerm_*_certificate
# What --stand-in may rename for some minutes. A key vault's certificate is not here, since its name stays taken.
version: 1

stand_ins:
  - types: [
      azurerm_network_security_group, azurerm_application_security_group, azurerm_route_table, azurerm_ip_group,
      azurerm_lb_probe, azurerm_lb_backend_address_pool, azurerm_firewall_policy, azurerm_web_application_firewall_policy,
    ]
    longest: 80
    valid: ^[A-Za-z0-9][\w.-]*\w$
    source: inferred
  - types: [azurerm_app_service_certificate, azurerm_container_app_environment_certificate]
    longest: 60
    source: inferred
  - types: azurerm_cdn_frontdoor_firewall_policy
    suffix: tfunwind
    longest: 128
    valid: ^[A-Za-z][A-Za-z0-9]*$
    source: inferred
