provider "k8s" {
  config_path     = "kubeconfig"
  field_manager   = "kitchen"
  force_conflicts = true
  timeout         = "30s"
  offline         = false
}

resource "k8s_crd" "stoves" {
  name            = "stoves.kitchen.example.com"
  destroy_timeout = "1m"
}

resource "k8s_kitchen_example_com_stove_v1" "it" {
  metadata = { name = "corner", namespace = "default", labels = { room = "back" } }
  spec = {
    brand        = "acme"
    burners      = [{ name = "left", width = 9007199254740993 }]
    host_aliases = [{ ip = "192.0.2.1" }]
  }
  destroy_timeout = "1m"
  depends_on      = [k8s_crd.stoves]
}
