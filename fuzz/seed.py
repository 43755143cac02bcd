#!/usr/bin/env python3
"""Fills corpus/TARGET/ and corpus/TARGET.dict from the project's own fixtures and tool lists."""
import json
import re
from pathlib import Path

HERE = Path(__file__).resolve().parent
VALUES = ["7", "1.50", "2026-03-01", "2026-03-01T10:00:00Z", "O'Neil & Co", "true", "PT17H49M05S", "10:00:00",
          "0f8fad5b-d9cb-469f-a165-70867728950e", "/Date(1772359200000+0060)/", "1e-30", "AQID"]


def files(*patterns):
    return sorted(path for pattern in patterns for path in HERE.parent.glob(pattern))


def example(schema, turn, fields):
    """A value that the schema allows, and another one at each turn."""
    kind = schema.get("type")
    if "enum" in schema:
        return schema["enum"][turn % len(schema["enum"])]
    if kind == "array":
        return [example(schema["items"], turn, fields)]
    if kind != "object":
        return {"integer": 1, "number": 1.5, "boolean": True}.get(kind, VALUES[turn % len(VALUES)])
    members = list(schema.get("properties", {}).items())
    wanted = [*schema.get("required", []), "value", *(name for name, _ in members[turn % max(len(members), 1):][:1])]
    return {name: fields[turn % len(fields)] if name == "field" else example(member, turn, fields)
            for name, member in members if name in wanted}


def seeds():
    for path in files("metadata/*/*.xml", "fixtures/**/*.xml"):
        yield "csdl", path.read_text()
    for path in files("metadata/*/spec.toml", "fixtures/*/*/spec.toml"):
        head, *tables = re.split(r"(?m)^(?=\[(?:entities|tools)\.)", path.read_text())
        for text in ["".join(tables), *tables]:
            yield "spec", f"{path.parent.name}\n{head}{text}"
    for path in files("fixtures/**/saved-queries.json"):
        yield "saved_queries", path.read_text()
    yield "cursor", "50c" + "1" * 54
    for path in files("generated/*/tools.json"):
        for tool in json.loads(path.read_text())["tools"]:
            name, schema = tool["name"], tool["inputSchema"]
            enums = re.findall(r'"enum": (\[.*?\])', json.dumps(schema))
            fields = json.loads(max(enums, key=len, default='["x"]'))
            for turn in range(6):
                yield "arguments", f"{name}\n{json.dumps(example(schema, turn, fields))}"
            if name.startswith("list_"):
                for turn in range(2):
                    row = {field: VALUES[(at + turn) % len(VALUES)] for at, field in enumerate(fields)}
                    for nested, inner in (field.split("/") for field in fields if field.count("/") == 1):
                        row[nested] = [{inner: 7}] if turn else {"results": [{inner: None}]}
                    page = {"value": [row], "@odata.count": 1} if turn else {"d": {"results": [row], "__next": "n"}}
                    yield "response", f"{name.removeprefix('list_')}\n{json.dumps(page)}"


words = {}
for number, (target, text) in enumerate(seeds()):
    folder = HERE / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"seed-{number}").write_text(text)
    words.setdefault(target, set(VALUES)).update(re.findall(r"[A-Za-z_@$][A-Za-z0-9_.@$-]{1,40}", text))
for target, found in words.items():
    (HERE / "corpus" / f"{target}.dict").write_text("".join(f'"{word}"\n' for word in sorted(found)))
