# Types: digitalocean_certificate
version: 1

stand_ins:
  - types: digitalocean_certificate
    source: inferred
