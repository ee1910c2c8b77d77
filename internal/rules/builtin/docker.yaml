# Docker. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: docker_secret
    holders: docker_service
    paths: task_spec.container_spec.secrets.secret_id
    source: ansible-collections/community.docker#246, portainer/portainer#3180
  - held: docker_config
    holders: docker_service
    paths: task_spec.container_spec.configs.config_id
    confidence: inferred
    source: inferred from ansible-collections/community.docker#246
  - held: docker_network
    by: [id, name]
    holders: docker_container
    paths: networks_advanced.name
    source: kreuzwerker/terraform-provider-docker#91, moby/moby#42119
  - held: docker_network
    by: [id, name]
    holders: docker_service
    paths: task_spec.networks_advanced.name
    confidence: inferred
    source: inferred from kreuzwerker/terraform-provider-docker#91
  - held: docker_volume
    by: name
    holders: docker_container
    paths: [volumes.volume_name, mounts.source]
    confidence: inferred
    source: inferred
  - held: docker_image
    by: image_id
    holders: docker_container
    paths: image
    confidence: inferred
    unless: force_remove
    source: inferred

  # The delete succeeds.
  - held: [docker_image, docker_registry_image, docker_container]
    effect: soft
    source: inferred

delete_flags:
  - types: docker_image
    when: {keep_locally: "true"}
    effect: kept
    source: inferred

unique:
  - {types: docker_container, key: name, source: inferred}
  - {types: docker_network, key: name, source: inferred}
  - {types: docker_secret, key: name, source: inferred}
  - {types: docker_config, key: name, source: inferred}
  - {types: docker_service, key: name, source: inferred}
  - {types: docker_volume, key: name, effect: silent, source: inferred}

passing_errors:
  - in_use:
      - has active endpoints
      - is in use by the following service
    source: moby/moby#42119, ansible-collections/community.docker#246
