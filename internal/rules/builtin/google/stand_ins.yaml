# Types: google_compute_* google_certificate_manager_*
# What --stand-in may rename for some minutes. A managed certificate is not here, since a new one takes long to be issued.
version: 1

stand_ins:
  - types: [
      google_compute_ssl_certificate, google_compute_region_ssl_certificate, google_compute_*instance_template,
      google_compute_*health_check, google_compute_*ssl_policy, google_compute_security_policy, google_compute_region_security_policy,
      google_compute_*url_map, google_compute_backend_service, google_compute_region_backend_service, google_compute_backend_bucket,
      google_compute_*target_http_proxy, google_compute_*target_https_proxy, google_compute_*target_tcp_proxy,
      google_compute_target_ssl_proxy, google_compute_region_network_endpoint_group, google_compute_instance_group,
      google_compute_resource_policy, google_certificate_manager_trust_config,
    ]
    longest: 63
    valid: ^[a-z]([-a-z0-9]*[a-z0-9])?$
    source: inferred
