"""Runs a Pulumi program against a recording monitor, and prints what it asked for as JSON.

The monitor stands on the official SDK's stubs and decoder, so it shares nothing with the runtime.

    python monitor.py COMMAND...

The caller sets PULUMI_PROJECT, PULUMI_STACK, PULUMI_DRY_RUN and the configuration.
"""

import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
from google.protobuf import empty_pb2, json_format, struct_pb2
from google.protobuf.message import Message
from pulumi.output import Unknown
from pulumi.runtime import rpc
from pulumi.runtime.proto import engine_pb2, engine_pb2_grpc, resource_pb2, resource_pb2_grpc

STACK_TYPE = "pulumi:pulumi:Stack"
# Neither is answered until both have asked, which shows that they register concurrently.
TOGETHER = ("shop", "login")
# These say where in its source a program made the call.
POSITIONS = ("sourcePosition", "stackTrace")


def plain(value: object) -> object:
    """A decoded property as JSON."""
    if isinstance(value, Unknown):
        return "[unknown]"
    if rpc.is_rpc_secret(value):
        return {"[secret]": plain(rpc.unwrap_rpc_secret(value))}
    if isinstance(value, dict):
        return {key: plain(field) for key, field in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return value


def describe(request: Message, values: str) -> dict[str, Any]:
    """A request as JSON, with its properties as sent and as the SDK decodes them."""
    fields = json_format.MessageToDict(request)
    for name in POSITIONS:
        fields.pop(name, None)
    fields.setdefault(values, {})
    fields["decoded"] = plain(rpc.deserialize_properties(getattr(request, values), True))
    fields.get("dependencies", []).sort()
    for dependencies in fields.get("propertyDependencies", {}).values():
        dependencies.get("urns", []).sort()
    # The SDK sends this even when there is no hook.
    if not fields.get("hooks"):
        fields.pop("hooks", None)
    return fields


def struct(fields: dict[str, Any]) -> struct_pb2.Struct:
    return json_format.ParseDict(fields, struct_pb2.Struct())


class Monitor(resource_pb2_grpc.ResourceMonitorServicer):
    """Answers as the engine does for the Kubernetes provider, on an empty stack."""

    def __init__(self) -> None:
        self.requests: dict[str, Any] = {}
        self.calls: list[str] = []
        self.is_preview = os.environ["PULUMI_DRY_RUN"] == "true"
        self.together = threading.Barrier(len(TOGETHER), timeout=60)

    def record(self, call: str, request: Message, values: str) -> None:
        self.calls.append(call)
        self.requests[call] = describe(request, values)

    def urn(self, parent: str, type_token: str, name: str) -> str:
        outer = parent.split("::")[2] if parent else STACK_TYPE
        types = type_token if outer == STACK_TYPE else f"{outer}${type_token}"
        stack, project = os.environ["PULUMI_STACK"], os.environ["PULUMI_PROJECT"]
        return f"urn:pulumi:{stack}::{project}::{types}::{name}"

    def GetDeploymentInfo(self, request: object, context: object) -> resource_pb2.DeploymentInfo:
        return resource_pb2.DeploymentInfo(
            supportedFeatures=[
                resource_pb2.RESOURCE_MONITOR_FEATURE_SECRETS,
                resource_pb2.RESOURCE_MONITOR_FEATURE_ALIAS_SPECS,
            ]
        )

    def RegisterResource(
        self, request: resource_pb2.RegisterResourceRequest, context: object
    ) -> resource_pb2.RegisterResourceResponse:
        self.record(f"register {request.name}", request, "object")
        if request.name in TOGETHER:
            self.together.wait()
        state = json_format.MessageToDict(request.object)
        if request.type.startswith("kubernetes:"):
            uid = rpc.UNKNOWN if self.is_preview else f"uid-of-{request.name}"
            state.setdefault("metadata", {})["uid"] = uid
        return resource_pb2.RegisterResourceResponse(
            urn=self.urn(request.parent, request.type, request.name),
            id=f"shop/{request.name}" if request.custom and not self.is_preview else "",
            object=struct(state),
        )

    def ReadResource(
        self, request: resource_pb2.ReadResourceRequest, context: object
    ) -> resource_pb2.ReadResourceResponse:
        self.record(f"read {request.name}", request, "properties")
        return resource_pb2.ReadResourceResponse(
            urn=self.urn(request.parent, request.type, request.name),
            properties=struct({"spec": {"images": f"images of {request.id}"}}),
        )

    def RegisterResourceOutputs(
        self, request: resource_pb2.RegisterResourceOutputsRequest, context: object
    ) -> empty_pb2.Empty:
        self.record(f"outputs {request.urn.split('::')[-1]}", request, "outputs")
        return empty_pb2.Empty()

    def SignalAndWaitForShutdown(self, request: object, context: object) -> empty_pb2.Empty:
        self.calls.append("shutdown")
        return empty_pb2.Empty()


class Engine(engine_pb2_grpc.EngineServicer):
    """Takes the logs."""

    def __init__(self) -> None:
        self.logs: list[str] = []

    def Log(self, request: engine_pb2.LogRequest, context: object) -> empty_pb2.Empty:
        if request.severity != engine_pb2.DEBUG:
            self.logs.append(f"{engine_pb2.LogSeverity.Name(request.severity)}: {request.message}")
        return empty_pb2.Empty()


def main() -> None:
    monitor, engine = Monitor(), Engine()
    server = grpc.server(ThreadPoolExecutor(32), options=[("grpc.max_receive_message_length", -1)])
    resource_pb2_grpc.add_ResourceMonitorServicer_to_server(monitor, server)
    engine_pb2_grpc.add_EngineServicer_to_server(engine, server)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    environment = os.environ | {"PULUMI_MONITOR": address, "PULUMI_ENGINE": address}
    program = subprocess.run(
        sys.argv[1:], env=environment, stdout=sys.stderr, check=False, timeout=300
    )
    server.stop(None)
    record = {
        "status": program.returncode,
        "first": monitor.calls[:1],
        "last": monitor.calls[-1:],
        "logs": engine.logs,
    }
    json.dump(record | monitor.requests, sys.stdout)


if __name__ == "__main__":
    main()
