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
    paths:
      - default_pools
      - fallback_pool
      - default_pool_ids
      - fallback_pool_id
      - region_pools
      - pop_pools
      - country_pools
      - rules.overrides
    error: code 1005
    source: cloudflare#66, cloudflare#7306, cloudflare#6575
  - held: cloudflare_load_balancer_monitor
    holders: cloudflare_load_balancer_pool
    paths: monitor
    confidence: unconfirmed
    error: code 1005
    source: unconfirmed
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

unique:
  # Only a zone's rulesets: an account can have many custom ones in a phase.
  - types: cloudflare_ruleset
    key: [zone_id, phase]
    within: kind
    worldwide: true
    source: cloudflare#5599

versioned:
  - names: [cloudflare_load_balancer.default_pools, cloudflare_load_balancer.fallback_pool]
    versions: "5"
    source: docs cloudflare_load_balancer
  - names: [cloudflare_load_balancer.default_pool_ids, cloudflare_load_balancer.fallback_pool_id]
    versions: before 5
    source: schema of 2.8.0
  - names:
      - cloudflare_load_balancer.country_pools
      - cloudflare_load_balancer.rules.overrides
      - cloudflare_list
      - cloudflare_ruleset
      - cloudflare_zero_trust_access_policy
      - cloudflare_zero_trust_access_application
      - cloudflare_zero_trust_list
      - cloudflare_zero_trust_gateway_policy
    versions: 5, but not 2
    source: docs of 5.22.0
