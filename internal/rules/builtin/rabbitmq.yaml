# RabbitMQ. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: rabbitmq_*
    scope: vhost
    source: by nature

kinds:
  - id: rabbitmq/others
    types: rabbitmq_*
    what: a RabbitMQ object, whose bindings and permissions go with it
    effect: soft
    source: inferred

unique:
  # These are written by name, so a second create succeeds.
  - {types: rabbitmq_vhost, key: name, effect: silent, source: inferred}
  - {types: rabbitmq_user, key: name, effect: silent, source: inferred}
  - {types: rabbitmq_queue, key: name, within: vhost, effect: silent, source: inferred}
  - {types: rabbitmq_exchange, key: name, within: vhost, effect: silent, source: inferred}
  - {types: rabbitmq_policy, key: name, within: vhost, effect: silent, source: inferred}
  - {types: rabbitmq_permissions, key: user, within: vhost, effect: silent, source: inferred}
  - types: rabbitmq_binding
    key: [source, destination, destination_type]
    within: [vhost, routing_key, arguments_json]
    effect: silent
    source: inferred
