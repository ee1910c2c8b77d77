# What holds for every provider. docs/rules.md explains the format and the source marks.
version: 1

never_held: [random_*, null_resource, terraform_data, tls_*, time_*, local_*]

text: [
  tags, tags_all, tag, "*_tags", tag_specifications, labels, label, "*_labels", annotations, "*_annotations",
  description, "*_description", desc, descr, comment, comments, note, notes, remark, remarks, memo, summary, subject, title,
  display_name, friendly_name, message, "*_message", text, markdown, documentation, runbook, runbook_url,
  query, queries, "*_query", query_string, expr, search, program_text, statement,
  dashboard, dashboard_body, dashboard_json, dashboard_properties, widget, widgets, panel, panels,
  environment, environment_variable, environment_variables, env, env_vars, app_settings, config_vars, custom_fields,
  user_data, user_data_base64, userdata, custom_data, cloud_init, metadata_startup_script, script, command, content,
  triggers, triggers_replace, keepers,
  # A JSON list, so documents would not cover it.
  container_definitions,
]

documents: [
  policy, "*_policy", policy_document, "*_policy_document", policy_data, policy_text,
  access_policies, container_properties, definition, event_pattern, template_body,
]

identities: [id, arn, self_link]

identifiers: [
  id, arn, name, alias, key, slug, identifier, username, login, email, uuid, guid, uid, urn, crn, ocid, number,
  path, full_path, full_name, fully_qualified_name, href, uri, url, self_url, dn, fingerprint, address, ip_address,
]

not_identifiers: [display_name, friendly_name, dns_name, "*_dns_name", common_name, first_name, last_name, "*_key", name_prefix]

names: [name, identifier, username, login, slug, alias]

scopes: [
  "*_id", "*_name", "*_arn", "*_path", "*_key", "*_uid", "*_slug", "*_identifier", "*_scope",
  parent, owner, account, tenant, organization, org, project, team, workspace, environment, space, realm,
  region, zone, location, datacenter, site, partition, namespace, domain, scope, context, folder, compartment,
  cluster, instance, server, host, node, network, vpc, router, service, application, app, api, stage,
  database, db, catalog, schema, table, dataset, bucket, repository, repo, vault, backend, mount, vhost, topic,
  role, user, group, policy, vdc, vdom, vdomparam, vsys, device_group, template, type, kind, version,
]

ranges: [cidr, cidr_block, cidr_range, ip_cidr_range, ip_range, ipv4_cidr_block, ipv4_subnet, v4_cidr_blocks, cidr_blocks, address_prefix, address_prefixes]

# For each question, the first kind that matches and answers counts.
kinds:
  - id: common/watchers
    what: something that watches, records or stores a value
    types: [
      "*_alarm", "*_alert", "*_alert_rule", "*_dashboard", "*_chart", "*_record", "*_record_set", "*_recordset", "*_rrset",
      "*_variable", "*_parameter", "*_env_var", "*_environment_variable", "*_config_map", "*_annotation", "*_file",
      "*_snapshot", "*_backup",
    ]
    observer: true
    source: inferred
  - id: common/artefacts
    what: a versioned artefact, which its users copy
    types: [
      "*_version", "*_revision", "*_image", "*_ami", "*_snapshot", "*_backup", "*_build", "*_artifact", "*_release", "*_slug",
      "*_file", "*_object", "*_blob", "*_script", "*_stackscript", "*_iso", "*_ssh_key", "*_sshkey", "*_keypair", "*_key_pair",
    ]
    except: ["*_address_object", "*_service_object", "*_network_object", "*_port_object", "*_url_object"]
    effect: soft
    source: inferred
  - id: common/credentials
    what: a credential, which can always be revoked
    types: ["*_token", "*_api_key", "*_access_key", "*_password", "*_deploy_key", "*_webhook"]
    effect: soft
    source: inferred
  - id: common/machines
    what: a machine or a workload, which others only point at
    types: [
      "*_instance", "*_server", "*_droplet", "*_vm", "*_vm_*", "*_virtual_machine", "*_machine", "*_device", "*_function",
      "*_app", "*_job", "*_pod",
    ]
    except: ["*_virtual_server", "*_radius_server", "*_ldap_server", "*_real_server", "*_auth_server", "*_dns_server"]
    effect: soft
    names: repeated
    source: inferred
  - id: common/pointers
    what: a record, a label or a watcher, which nothing needs
    types: ["*_record", "*_record_set", "*_tag", "*_label", "*_alarm", "*_alert", "*_dashboard", "*_variable", "*_parameter"]
    effect: soft
    source: inferred
  - id: common/subnets
    what: a part of a network
    types: ["*_subnet", "*_subnet_v*", "*_subnetwork", "*_vswitch"]
    effect: hard
    exclusive_range: true
    source: inferred
  - id: common/settings
    what: a shared setting that others point at
    types: [
      "*certificate", "*certificate_v*", "*_cert", "*_certkey", "*group", "*group_v*", "*grp", "*policy", "*policy_v*", "*pool", "*pool_v*",
      "*check", "*monitor", "*_probe", "*template", "*profile", "*address", "*_addresses", "*_eip", "*_ip", "*_ipset", "*_set", "*_list",
      "*_acl", "*_role", "*_schedule", "*_network", "*_network_v*", "*_vpc", "*_vlan", "*_segment", "*_zone", "*_gateway",
      "*_route_table", "*_firewall", "*_interface", "*_volume", "*_disk", "*_backend", "*_origin", "*_target", "*_channel",
      "*_contact_point", "*_connection", "*_connector", "*_integration", "*_credential", "*_credentials", "*_config", "*_configuration",
      "*_scheme", "*_class", "*_plan", "*_flow", "*_object", "*_category", "*_location", "*_secret",
    ]
    effect: hard
    source: inferred
  - id: common/ties
    what: a tie between two things, of which there can be only one
    types: [
      "*_attachment", "*_association", "*_assignment", "*_binding", "*_member", "*_membership", "*_mapping", "*_grant",
      "*_permission", "*_permissions", "*_protection", "*_collaborator",
    ]
    names: unique
    source: inferred
  - id: common/named
    what: something that is known by its name
    types: [
      "*_user", "*_role", "*_database", "*_schema", "*_table", "*_bucket", "*_repository", "*_repo", "*_topic", "*_queue",
      "*_namespace", "*_team", "*_workspace", "*_domain", "*_branch", "*_variable", "*_secret",
    ]
    names: unique
    source: inferred

unique:
  - id: common/cname
    types: ["*_record", "*_record_set", "*_recordset", "*_recordset_v*", "*_rrset"]
    key: name
    within: [zone_id, zone, zone_name, managed_zone, domain, domain_id, domain_name, dns_zone, project, view]
    alone_if: {type: CNAME}
    fold: true
    note: A CNAME shares its name with no other record.
    source: inferred

delete_flags:
  - {id: common/skip_destroy, types: "*", when: {skip_destroy: "true"}, effect: kept, source: inferred}
  - {id: common/skip_delete, types: "*", when: {skip_delete: "true"}, effect: kept, source: inferred}
  - {id: common/keep_on_destroy, types: "*", when: {keep_on_destroy: "true"}, effect: kept, source: inferred}
  - {id: common/retain_on_delete, types: "*", when: {retain_on_delete: "true"}, effect: kept, source: inferred}
  - {id: common/abandon, types: "*", when: {deletion_policy: ABANDON}, effect: kept, source: inferred}
  - {id: common/force_delete, types: "*", when: {force_delete: "true"}, effect: detached, source: inferred}
  - {id: common/force_destroy, types: "*", when: {force_destroy: "true"}, effect: detached, source: inferred}

inbound: [ingress, INGRESS, Inbound]

protocols:
  - {name: tcp, aliases: "6", ports: true}
  - {name: udp, aliases: "17", ports: true}
  - {name: icmp, aliases: "1", ports: true}
  - {name: icmpv6, aliases: "58", ports: true}
  - {name: "-1", aliases: [all, "*"], any: true}

passing_errors:
  # A bare "in use" would also match a name or a priority that is taken.
  - in_use:
      - is still in use
      - is currently in use by
      - is still referenced
      - is still attached
      - is being used by
      - is in use by
      - is referenced by
      - depend on it
      - depends on it
    source: unconfirmed
