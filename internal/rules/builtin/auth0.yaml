# Auth0. docs/rules.md explains the format and the source marks.
version: 1

text: [client_metadata, app_metadata, user_metadata]

holds:
  - held: auth0_action
    holders: [auth0_trigger_actions, auth0_trigger_binding]
    paths: actions.id
    error: 409 Conflict
    source: auth0/terraform-provider-auth0#64, auth0/terraform-provider-auth0#883, auth0/terraform-provider-auth0#1641
  - held: auth0_action
    holders: auth0_trigger_action
    paths: action_id
    confidence: inferred
    error: 409 Conflict
    source: inferred from auth0/terraform-provider-auth0#64

  # Text, under names that other providers use for links.
  - held: "*"
    holders: auth0_action
    paths: [code, secrets]
    effect: none
    source: by nature
  - held: [auth0_client, auth0_connection, auth0_role, auth0_user, auth0_organization, auth0_resource_server]
    effect: soft
    note: Its grants and assignments go with it.
    source: inferred

unique:
  - {types: auth0_action, key: name, source: inferred}
  - {types: auth0_connection, key: name, source: inferred}
  - {types: auth0_role, key: name, source: inferred}
  - {types: auth0_organization, key: name, source: inferred}
  - {types: auth0_resource_server, key: identifier, source: inferred}
  - {types: auth0_client_grant, key: [client_id, audience], source: inferred}
  - {types: auth0_resource_server_scope, key: [resource_server_identifier, scope], source: inferred}
  - {types: auth0_trigger_actions, key: trigger, effect: silent, source: inferred}
  - {types: auth0_connection_client, key: [connection_id, client_id], effect: silent, source: inferred}
  - {types: auth0_client, effect: none, source: inferred}

inline:
  - parents: auth0_trigger_actions
    attribute: actions
    children: auth0_trigger_action
    link: trigger
    by: trigger
    source: inferred
  - parents: auth0_connection_clients
    attribute: enabled_clients
    children: auth0_connection_client
    link: connection_id
    by: connection_id
    source: inferred

passing_errors:
  - in_use: Unable to delete an action bound to a trigger
    source: auth0/terraform-provider-auth0#64
