"""The scenario `protocol` of tests/programs/pulumi.rs, on the official SDKs."""

import asyncio
import os
from typing import Any

import pulumi
import pulumi_kubernetes as k8s
from pulumi import Alias, Output, ResourceOptions
from pulumi_kubernetes.apiextensions import CustomResource

PULLER = ("che.eclipse.org/v1alpha1", "KubernetesImagePuller")
CONFIG = ("pkg.crossplane.io/v1alpha1", "ControllerConfig")


def field(resource: pulumi.Resource, outer: str, inner: str) -> Output[Any]:
    """A custom resource's outputs are not declared, so a type checker cannot see them."""
    output: Output[Any] = getattr(resource, outer)
    return output[inner]


def puller(
    name: str, namespace: Output[Any], spec: object, options: ResourceOptions
) -> CustomResource:
    metadata = k8s.meta.v1.ObjectMetaArgs(name=name, namespace=namespace)
    return CustomResource(name, *PULLER, metadata=metadata, spec=spec, opts=options)


def program() -> None:
    settings = pulumi.Config()
    token = settings.require_secret("token")
    pulumi.info("starting")
    pulumi.warn("still starting")

    provider = k8s.Provider("staging", context="staging", kubeconfig=token)
    namespace = k8s.core.v1.Namespace("shop", metadata={"name": "shop"})
    large = k8s.core.v1.ConfigMap(
        "large", metadata={"name": "large"}, data={"text": "a" * (5 << 20)}
    )
    secret = k8s.core.v1.Secret("login", metadata={"name": "login"}, string_data={"user": "admin"})

    group = pulumi.ComponentResource(
        "e2e:index:Group", "group", opts=ResourceOptions(provider=provider, protect=True)
    )
    images = token.apply(lambda token: f"web={token}")
    first = puller(
        "first", namespace.metadata.name, {"images": images}, ResourceOptions(parent=group)
    )
    spec = {
        "images": field(first, "spec", "images"),
        "configMapName": field(first, "metadata", "uid"),
        "daemonsetName": first.id.apply(lambda text: text.replace("/", "-")),
    }
    every_option = ResourceOptions(
        parent=first,
        depends_on=[secret],
        protect=False,
        ignore_changes=["spec.nodeSelector"],
        delete_before_replace=True,
        retain_on_delete=True,
        import_="shop/second",
        aliases=[
            Alias(name="old"),
            Alias(type_="kubernetes:che.eclipse.org/v0:KubernetesImagePuller"),
            Alias(parent=None),
            "urn:pulumi:dev::e2e::kubernetes:core/v1:Pod::older",
        ],
        custom_timeouts=pulumi.CustomTimeouts(create="300s", update="1.5s", delete="60s"),
    )
    second = puller("second", namespace.metadata.name, spec, every_option)
    group.register_outputs({"first": first.id})

    existing = pulumi.CustomResource(
        "kubernetes:{}:{}".format(*PULLER),
        "existing",
        {"spec": None},
        ResourceOptions(id="shop/existing", provider=provider, version=settings.require("version")),
    )
    env = [
        {"name": "IMAGES", "value": field(existing, "spec", "images")},
        {"name": "TOKEN", "value": token},
    ]
    replicas = settings.require_int("replicas")
    config = CustomResource(
        "config",
        *CONFIG,
        spec={"env": env, "replicas": replicas},
        opts=ResourceOptions(depends_on=[group]),
    )
    many = CustomResource("many", *CONFIG, spec={"replicas": 2**53 - 1})
    service = k8s.core.v1.Service(
        "web",
        metadata={"name": "web", "annotations": {"pulumi.com/skipAwait": "true"}},
        spec={
            "type": "ClusterIP",
            "ports": [{"port": 53, "protocol": "UDP", "target_port": "dns"}],
        },
    )

    pulumi.export("config", config.id)
    pulumi.export("service", service.spec.type)
    pulumi.export("images", field(second, "spec", "images"))
    pulumi.export("replicas", field(many, "spec", "replicas").apply(lambda count: str(int(count))))
    pulumi.export("size", large.data["text"].apply(len))


async def main() -> None:
    """Does what Pulumi's Python language host does."""
    settings = pulumi.runtime.Settings(
        project=os.environ["PULUMI_PROJECT"],
        stack=os.environ["PULUMI_STACK"],
        monitor=os.environ["PULUMI_MONITOR"],
        engine=os.environ["PULUMI_ENGINE"],
        dry_run=os.environ["PULUMI_DRY_RUN"] == "true",
    )
    pulumi.runtime.configure(settings)
    await pulumi.runtime.run_in_stack(program)


if __name__ == "__main__":
    asyncio.run(main())
