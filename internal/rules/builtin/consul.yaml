# Consul. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: consul_*
    scope: [namespace, partition]
    source: by nature

holds:
  - held: consul_config_entry_service_defaults
    holders: [
      consul_config_entry_service_splitter, consul_config_entry_service_router, consul_config_entry_service_resolver,
      consul_config_entry,
    ]
    confidence: inferred
    note: Without its defaults the service speaks TCP, which an HTTP route, split or listener cannot use.
    source: inferred from hashicorp/terraform-provider-consul#398, hashicorp/consul#10308
  - held: consul_config_entry
    by: name
    holders: consul_config_entry
    paths: config_json
    confidence: inferred
    note: Consul refuses a delete that would leave another entry invalid.
    source: inferred from hashicorp/consul-k8s#365
  - held: consul_config_entry_service_resolver
    holders: [consul_config_entry_service_splitter, consul_config_entry_service_router]
    confidence: inferred
    note: Consul refuses to drop a subset that another entry uses.
    source: inferred

  # Text, under names that other providers use for links.
  - held: "*"
    holders: [consul_keys, consul_key_prefix]
    paths: "*key*"
    effect: none
    source: by nature

kinds:
  - id: consul/others
    types: consul_*
    except: consul_config_entry*
    what: a Consul object that others only name
    effect: soft
    source: inferred

unique:
  - {types: consul_acl_policy, key: name, within: [namespace, partition], source: inferred}
  - {types: consul_acl_role, key: name, within: [namespace, partition], source: inferred}
  - {types: consul_acl_auth_method, key: name, within: [namespace, partition], source: inferred}
  - {types: consul_admin_partition, key: name, source: inferred}
  - {types: consul_prepared_query, key: name, source: inferred}
  - {types: consul_key_prefix, key: path_prefix, within: [datacenter, namespace, partition], source: inferred}
  - {types: consul_acl_token_policy_attachment, key: [token_id, policy], source: inferred}
  - {types: consul_acl_token_role_attachment, key: [token_id, role], source: inferred}
  - {types: consul_acl_role_policy_attachment, key: [role_id, policy], source: inferred}
  - types: consul_intention
    key: [source_name, destination_name]
    within: [source_namespace, destination_namespace, datacenter]
    source: inferred

  # These are written by name, so a second create succeeds.
  - {types: consul_config_entry, key: [kind, name], within: [namespace, partition], effect: silent, source: inferred}
  - {types: consul_config_entry_service_*, key: name, within: [namespace, partition], effect: silent, source: inferred}
  - {types: consul_namespace, key: name, within: partition, effect: silent, source: inferred}
  - {types: consul_node, key: name, within: [datacenter, partition], effect: silent, source: inferred}
  - {types: consul_keys, key: key.path, within: [datacenter, namespace, partition], effect: silent, source: inferred}
  - {types: [consul_acl_token, consul_acl_binding_rule], effect: none, source: inferred}
