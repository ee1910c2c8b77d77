# Cloudflare. docs/rules.md explains the format and the source marks.
version: 1

providers:
  # An expression can spell a list's id without its dashes.
  - types: cloudflare_*
    ignore: "-"
    source: cloudflare#2770

holds:
  - held: cloudflare_load_balancer_pool
    holders: cloudflare_load_balancer
    paths: [
      default_pools, fallback_pool, default_pool_ids, fallback_pool_id, region_pools, pop_pools, country_pools,
      rules.overrides,
    ]
    error: code 1005
    source: cloudflare#66, cloudflare#7306, cloudflare#6575
  - held: cloudflare_load_balancer_monitor
    holders: cloudflare_load_balancer_pool
    paths: monitor
    confidence: inferred
    error: code 1005
    source: inferred from cloudflare#66
  - held: cloudflare_zero_trust_access_policy
    holders: cloudflare_zero_trust_access_application
    paths: policies
    error: 409 Conflict
    source: cloudflare#7284, cloudflare#7140
  - held: cloudflare_list
    by: name
    holders: cloudflare_ruleset
    paths: rules.expression
    error: code 10031
    source: crowdsecurity/cs-cloudflare-bouncer#130
  - held: cloudflare_zero_trust_list
    holders: cloudflare_zero_trust_gateway_policy
    paths: traffic
    source: cloudflare#2770
  - held: cloudflare_teams_list
    holders: cloudflare_teams_rule
    paths: traffic
    source: cloudflare#2770
  - held: cloudflare_zero_trust_list
    holders: cloudflare_zero_trust_gateway_policy
    paths: [identity, device_posture]
    confidence: inferred
    source: inferred from cloudflare#2770
  - held: cloudflare_access_policy
    holders: cloudflare_access_application
    paths: policies
    confidence: inferred
    source: inferred from cloudflare#7284
  - held: [cloudflare_list, cloudflare_ip_list]
    by: name
    holders: cloudflare_filter
    paths: expression
    confidence: inferred
    source: inferred from crowdsecurity/cs-cloudflare-bouncer#130
  - held: cloudflare_list
    by: name
    holders: cloudflare_ruleset
    paths: rules.action_parameters.from_list.name
    confidence: inferred
    source: inferred from crowdsecurity/cs-cloudflare-bouncer#130
  - held: cloudflare_ruleset
    holders: cloudflare_ruleset
    paths: rules.action_parameters.id
    confidence: inferred
    source: inferred
  - held: cloudflare_filter
    holders: cloudflare_firewall_rule
    paths: filter_id
    confidence: inferred
    source: inferred
  - held: [
      cloudflare_access_group, cloudflare_zero_trust_access_group, cloudflare_access_service_token,
      cloudflare_zero_trust_access_service_token, cloudflare_device_posture_rule,
      cloudflare_zero_trust_device_posture_rule, cloudflare_tunnel_virtual_network,
      cloudflare_zero_trust_tunnel_cloudflared_virtual_network, cloudflare_queue,
    ]
    confidence: inferred
    source: inferred

  # The delete succeeds.
  - held: [
      cloudflare_record, cloudflare_dns_record, cloudflare_origin_ca_certificate, cloudflare_api_token,
      cloudflare_workers_kv_namespace, cloudflare_healthcheck,
    ]
    effect: soft
    source: inferred

kinds:
  - id: cloudflare/records
    types: [
      cloudflare_record, cloudflare_dns_record, cloudflare_page_rule, cloudflare_notification_policy,
      cloudflare_workers_kv,
    ]
    what: a record or a stored value
    observer: true
    source: by nature

unique:
  # Only a zone's rulesets: an account can have many custom ones in a phase.
  - {types: cloudflare_ruleset, key: [zone_id, phase], within: kind, worldwide: true, source: cloudflare#5599}
  - types: [cloudflare_record, cloudflare_dns_record]
    key: [zone_id, type, name, content|value]
    fold: true
    worldwide: true
    note: Records of one name and type must differ in content.
    source: inferred
  - {types: cloudflare_load_balancer, key: name, within: zone_id, fold: true, source: inferred}
  - {types: cloudflare_load_balancer_pool, key: name, within: account_id, source: inferred}
  - {types: cloudflare_list, key: name, within: account_id, source: inferred}
  - {types: cloudflare_r2_bucket, key: name, within: account_id, source: inferred}
  - {types: cloudflare_d1_database, key: name, within: account_id, source: inferred}
  - {types: cloudflare_pages_project, key: name, within: account_id, source: inferred}
  - {types: [cloudflare_teams_list, cloudflare_zero_trust_list], key: name, within: account_id, source: inferred}
  - types: [cloudflare_teams_rule, cloudflare_zero_trust_gateway_policy]
    key: name
    within: account_id
    source: inferred
  - types: [cloudflare_tunnel, cloudflare_zero_trust_tunnel_cloudflared]
    key: name
    within: account_id
    source: inferred
  - {types: cloudflare_workers_kv_namespace, key: title, within: account_id, source: inferred}
  - {types: [cloudflare_worker_route, cloudflare_workers_route], key: [zone_id, pattern], source: inferred}
  - {types: cloudflare_custom_hostname, key: [zone_id, hostname], fold: true, source: inferred}
  - {types: cloudflare_filter, key: [zone_id, expression], source: inferred}
  - types: [cloudflare_access_application, cloudflare_zero_trust_access_application]
    key: domain
    fold: true
    source: inferred
  - {types: cloudflare_zone_setting, key: [zone_id, setting_id], effect: silent, source: inferred}
  - {types: cloudflare_zone_settings_override, key: zone_id, effect: silent, source: inferred}
  - {types: cloudflare_workers_kv, key: [namespace_id, key|key_name], effect: silent, source: inferred}
  - types: [cloudflare_worker_script, cloudflare_workers_script]
    key: name|script_name
    within: account_id
    effect: silent
    source: inferred
  - types: [
      cloudflare_access_group, cloudflare_zero_trust_access_group, cloudflare_access_service_token,
      cloudflare_zero_trust_access_service_token, cloudflare_zero_trust_access_policy,
      cloudflare_load_balancer_monitor,
    ]
    effect: none
    source: inferred

passing_errors:
  - in_use:
      - This object is referenced by other objects
      - because it has active connections
    source: cloudflare#66, cloudflare#5255

versioned:
  - names: [
      cloudflare_access_application, cloudflare_access_group, cloudflare_access_policy,
      cloudflare_access_service_token, cloudflare_firewall_rule.filter_id, cloudflare_load_balancer.default_pool_ids,
      cloudflare_load_balancer.fallback_pool_id, cloudflare_record, cloudflare_worker_route, cloudflare_worker_script,
      cloudflare_workers_kv.key, cloudflare_zone_settings_override,
    ]
    versions: earlier than 5.14.0
    source: schema of 2.8.0
  - names: [
      cloudflare_api_token, cloudflare_custom_hostname, cloudflare_d1_database, cloudflare_dns_record, cloudflare_list,
      cloudflare_load_balancer.country_pools, cloudflare_load_balancer.default_pools,
      cloudflare_load_balancer.fallback_pool, cloudflare_load_balancer.rules.overrides,
      cloudflare_load_balancer_pool.account_id, cloudflare_notification_policy, cloudflare_pages_project,
      cloudflare_queue, cloudflare_r2_bucket, cloudflare_ruleset, cloudflare_workers_kv.key_name,
      cloudflare_workers_kv_namespace.account_id, cloudflare_workers_route, cloudflare_workers_script,
      cloudflare_zero_trust_access_application, cloudflare_zero_trust_access_group,
      cloudflare_zero_trust_access_policy, cloudflare_zero_trust_access_service_token,
      cloudflare_zero_trust_device_posture_rule, cloudflare_zero_trust_gateway_policy, cloudflare_zero_trust_list,
      cloudflare_zero_trust_tunnel_cloudflared, cloudflare_zero_trust_tunnel_cloudflared_virtual_network,
      cloudflare_zone_setting,
    ]
    versions: later than 2.8.0
    source: schema of 5.14.0
  - names: [
      cloudflare_access_application.policies, cloudflare_device_posture_rule, cloudflare_dns_record.value,
      cloudflare_ip_list, cloudflare_record.content, cloudflare_teams_list, cloudflare_teams_rule, cloudflare_tunnel,
      cloudflare_tunnel_virtual_network, cloudflare_worker_script.account_id, cloudflare_worker_script.script_name,
      cloudflare_workers_script.name,
    ]
    versions: other than 2.8.0 and 5.14.0
    source: unconfirmed
