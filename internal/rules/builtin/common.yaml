# What holds for every provider. docs/rules.md explains the format and the source marks.
version: 1

never_held: [random_*, null_resource, terraform_data, tls_*, time_*, local_*]

text: [
  tags, tags_all, all_tags, tag, volume_tags, tag_specifications,
  labels, effective_labels, terraform_labels, user_labels, resource_labels,
  annotations, effective_annotations,
  description, "*_description", comment, comments, notes, display_name,
  environment, environment_variable, environment_variables, env, app_settings,
  user_data, user_data_base64, custom_data, metadata_startup_script,
  triggers, triggers_replace, keepers, dashboard_body,
  # A JSON list, so documents would not cover it.
  container_definitions,
]

documents: [
  policy, "*_policy", policy_document, "*_policy_document", policy_data, policy_text,
  access_policies, container_properties, definition, event_pattern, template_body,
]

identities: [id, arn, self_link]

inbound: ingress

protocols:
  - {name: tcp, aliases: "6", ports: true}
  - {name: udp, aliases: "17", ports: true}
  - {name: icmp, aliases: "1", ports: true}
  - {name: icmpv6, aliases: "58", ports: true}
  - {name: "-1", aliases: all, any: true}

passing_errors:
  # A bare "in use" would also match a name or a priority that is taken.
  - in_use:
      - is still in use
      - is currently in use by
      - is still referenced
      - is still attached
    source: unconfirmed
