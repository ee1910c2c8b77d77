locals {
  description = "second"
}
