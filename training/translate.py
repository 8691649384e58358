"""Turns portable Python into C++, so that training runs the bots' own source at native speed.

Portable means: annotated functions and dataclasses; numbers, lists and constant tuples; no negative index, and no
negative operand of // or %; a local is first assigned in the outermost block that uses it, and keeps its type.
"""

import ast
import dataclasses
import inspect
import json
from collections.abc import Iterator, Sequence
from types import ModuleType

SCALARS = {"int": "long", "float": "double", "bool": "bool", "str": "std::string_view"}
OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "/", ast.Mod: "%", ast.And: "&&", ast.Or: "||",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Is: "==", ast.IsNot: "!=",
}  # fmt: skip


class NotPortable(Exception):
    def __init__(self, node: ast.AST) -> None:
        super().__init__(f"Not portable Python: {ast.unparse(node)}")


def translate(modules: Sequence[ModuleType]) -> str:
    """One C++ source for all the modules. Every name gets a trailing underscore, to keep clear of keywords."""
    nodes = [node for module in modules for node in ast.parse(inspect.getsource(module)).body]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    constants = {name: value for module in modules for name, value in vars(module).items() if name.isupper()}
    lines = ['#include "portable.hpp"', *(f"struct {node.name}_;" for node in classes)]
    for node in classes:
        lines += [f"struct {node.name}_ {{", *_members(node), "};"]
    lines += [f"const auto {name}_ = {_value(v)};" for name, v in constants.items() if not isinstance(v, dict)]
    lines += [f"static {_signature(node)};" for node in functions]
    owned = [(f"{c.name}_::", node) for c in classes for node in c.body if isinstance(node, ast.FunctionDef)]
    for owner, function in owned + [("", node) for node in functions]:
        lines += [f"inline {_signature(function, owner)} {{", *(["auto self_ = this;"] if owner else [])]
        lines += [*_block(function.body, {arg.arg for arg in function.args.args}), "}"]
    return "\n".join(lines) + "\n"


def _members(node: ast.ClassDef) -> Iterator[str]:
    for member in node.body:
        if isinstance(member, ast.AnnAssign):
            yield f"{_type(member.annotation)} {_expression(member.target)};"
        elif isinstance(member, ast.FunctionDef):
            yield f"{_signature(member)};"


def _signature(node: ast.FunctionDef, owner: str = "") -> str:
    parameters = ", ".join(f"{_type(arg.annotation)} {arg.arg}_" for arg in node.args.args if arg.annotation)
    return f"{_type(node.returns or node)} {owner}{node.name}_({parameters})"


def _type(node: ast.AST) -> str:
    match node:
        case ast.Constant(None):
            return "void"
        case ast.Name(name):
            return SCALARS.get(name, f"{name}_*")
        case ast.Subscript(ast.Name("list"), item):
            return f"List<{_type(item)}>*"
        case ast.Subscript(ast.Name("Literal")):
            return SCALARS["str"]
        case ast.BinOp(optional, ast.BitOr(), ast.Constant(None)):
            return _type(optional)
    raise NotPortable(node)


def _value(value: object) -> str:
    if dataclasses.is_dataclass(value):
        fields = ", ".join(_value(getattr(value, field.name)) for field in dataclasses.fields(value))
        return f"new {type(value).__name__}_{{{fields}}}"
    if isinstance(value, tuple):
        return f"std::array{{{', '.join(map(_value, value))}}}"
    return "nullptr" if value is None else json.dumps(value) + "L" * (type(value) is int)


def _block(body: list[ast.stmt], outer: set[str]) -> Iterator[str]:
    declared = set(outer)
    for node in body:
        match node:
            case ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                yield f"{_expression(value)};"
            case ast.Assign([ast.Name(name)], value) if name not in declared:
                declared.add(name)
                yield f"auto {name}_ = {_expression(value)};"
            case ast.Assign([target], value):
                yield f"{_expression(target)} = {_expression(value)};"
            case ast.AnnAssign(ast.Name(name), annotation, ast.expr() as value):
                declared.add(name)
                yield f"{_type(annotation)} {name}_ = {_expression(value)};"
            case ast.AugAssign(target, operator, value):
                yield f"{_expression(target)} {OPERATORS[type(operator)]}= {_expression(value)};"
            case ast.Return(result):
                yield f"return {_expression(result) if result else ''};"
            case ast.Continue():
                yield "continue;"
            case ast.If(test, then, otherwise):
                yield from [f"if ({_truth(test)}) {{", *_block(then, declared), "} else {"]
                yield from [*_block(otherwise, declared), "}"]
            case ast.While(test, loop, []):
                yield from [f"while ({_truth(test)}) {{", *_block(loop, declared), "}"]
            case ast.For(target, source, loop, []):
                names = {name.id for name in ast.walk(target) if isinstance(name, ast.Name)}
                yield f"for (auto {_expression(target)} : each({_expression(source)})) {{"
                yield from [*_block(loop, declared | names), "}"]
            case _:
                raise NotPortable(node)


def _truth(node: ast.expr) -> str:
    return f"truth({_expression(node)})"


def _arguments(nodes: Sequence[ast.expr]) -> str:
    return ", ".join(map(_expression, nodes))


def _comprehension(helper: str, item: ast.expr, loop: ast.comprehension) -> str:
    start = f"[&](auto {_expression(loop.target)}) {{ return"
    keep = " && ".join(map(_truth, loop.ifs)) or "true"
    return f"{helper}({_expression(loop.iter)}, {start} {keep}; }}, {start} {_expression(item)}; }})"


def _expression(node: ast.expr) -> str:
    match node:
        case ast.Constant(value):
            return _value(value)
        case ast.Name(name):
            return f"{name}_"
        case ast.Attribute(owner, name):
            return f"{_expression(owner)}->{name}_"
        case ast.Subscript(items, index):
            return f"at({_arguments([items, index])})"
        case ast.Tuple(names, ast.Store()):
            return f"[{_arguments(names)}]"
        case ast.UnaryOp(ast.Not(), operand):
            return f"(!{_truth(operand)})"
        case ast.UnaryOp(ast.USub(), operand):
            return f"(-{_expression(operand)})"
        case ast.BinOp(ast.List([item]), ast.Mult(), count):
            return f"repeated({_arguments([item, count])})"
        case ast.BinOp(left, ast.Div(), right):
            return f"(double({_expression(left)}) / {_expression(right)})"
        case ast.BinOp(left, operator, right):
            return f"(0L + {_expression(left)} {OPERATORS[type(operator)]} {_expression(right)})"
        case ast.Compare(left, [comparison], [right]):
            return f"({_expression(left)} {OPERATORS[type(comparison)]} {_expression(right)})"
        case ast.BoolOp(connective, values):
            return f"({OPERATORS[type(connective)].join(map(_truth, values))})"
        case ast.IfExp(test, then, otherwise):
            return f"({_truth(test)} ? {_expression(then)} : {_expression(otherwise)})"
        case ast.List([]):
            return "EmptyList{}"
        case ast.List([ast.Starred(), *_] as parts):
            return f"joined({_arguments(parts)})"
        case ast.Starred(part):
            return _expression(part)
        case ast.List(items):
            return f"list_of({_arguments(items)})"
        case ast.ListComp(item, [loop]):
            return _comprehension("collect", item, loop)
        case ast.Call(ast.Name("sum" | "len" as name), [ast.ListComp(item, [loop])], []):
            return _comprehension("add_up", item if name == "sum" else ast.Constant(1), loop)
        case ast.Call(ast.Name(name), arguments, []) if name[0].isupper():
            return f"make<{name}_>({_arguments(arguments)})"
        case ast.Call(function, arguments, []):
            return f"{_expression(function)}({_arguments(arguments)})"
    raise NotPortable(node)
