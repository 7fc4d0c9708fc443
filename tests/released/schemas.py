"""A JSON schema as lines: one for each key, type, allowed value and bound."""

_BOUNDS = {
    "at most": ("maximum", "maxLength", "maxItems"),
    "at least": ("minimum", "minLength", "minItems"),
}


def schema_lines(path, schema, document, *, answer=False, skip=()):
    """An `answer` makes no demand on the caller, so its required keys and bounds are left out."""

    def walk(path, schema, inside):
        if reference := schema.get("$ref"):
            if reference not in inside:
                target = document
                for step in reference.split("/")[1:]:
                    target = target[step]
                yield from walk(path, target, {*inside, reference})
            return
        for branch in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
            yield from walk(path, branch, inside)
        if values := schema.get("enum") or ([schema["const"]] if "const" in schema else ()):
            yield from (f"{path} = {value!r}" for value in values)
        elif "type" in schema:
            yield f"{path} is {schema['type']}"
        if not answer:
            for words, keys in _BOUNDS.items():
                yield from (f"{path} {key} {words}: {schema[key]}" for key in keys if key in schema)
            if "properties" in schema:
                yield f"{path} requires: {' '.join(schema.get('required', ()))}".strip()
        for key, part in schema.get("properties", {}).items():
            yield from [f"{path}.{key}"] if key in skip else walk(f"{path}.{key}", part, inside)
        for part in (schema.get("items"), schema.get("additionalProperties"), *schema.get("prefixItems", ())):
            if isinstance(part, dict):
                yield from walk(f"{path}[]", part, inside)

    return walk(path, schema, set())
