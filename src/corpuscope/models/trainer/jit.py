"""A few words for writing vector loops in LLVM IR, and the means to run them.

No fast-math flag is set and every multiply-add is an explicit fused one. The machine code therefore
gives the same bits on every CPU, whatever its vector width. Compiling takes tens of milliseconds,
so there is no cache of compiled code for jobs to share or damage.
"""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import llvmlite.binding as llvm
import numpy as np
from llvmlite import ir

LANES = 16
INT, FLOAT, DOUBLE = ir.IntType(64), ir.FloatType(), ir.DoubleType()
VECTOR = ir.VectorType(FLOAT, LANES)
_ELEMENTS = {np.dtype(np.float32): FLOAT, np.dtype(np.int64): INT}
_C_TYPES: dict[ir.Type, Any] = {INT: ctypes.c_int64, FLOAT: ctypes.c_float}


class Value:
    """An integer, float or vector in a function being built. Python's operators emit instructions."""

    def __init__(self, builder: ir.IRBuilder, raw: ir.Value) -> None:
        self.builder, self.raw = builder, raw

    def _operand(self, other: "Value | float") -> ir.Value:
        return other.raw if isinstance(other, Value) else ir.Constant(self.raw.type, other)

    def _apply(self, name: str, other: "Value | float") -> "Value":
        emit = getattr(self.builder, name if self.raw.type == INT else f"f{name}")
        return Value(self.builder, emit(self.raw, self._operand(other)))

    def __add__(self, other: "Value | float") -> "Value":
        return self._apply("add", other)

    def __sub__(self, other: "Value | float") -> "Value":
        return self._apply("sub", other)

    def __mul__(self, other: "Value | float") -> "Value":
        return self._apply("mul", other)

    def __truediv__(self, other: "Value | float") -> "Value":
        return self._apply("div", other)

    def __gt__(self, other: "Value | float") -> "Value":
        return Value(self.builder, self.builder.fcmp_ordered(">", self.raw, self._operand(other)))

    def choose(self, if_true: "Value", if_false: "Value | float") -> "Value":
        return Value(self.builder, self.builder.select(self.raw, if_true.raw, if_true._operand(if_false)))


class Function:
    """A function without a result. The arrays it names must outlive the compiled code."""

    def __init__(self, module: ir.Module, name: str, *parameters: ir.Type, has_wide_registers: bool) -> None:
        self.has_wide_registers = has_wide_registers  # 32 of them, that each hold a VECTOR
        self.raw = ir.Function(module, ir.FunctionType(ir.VoidType(), parameters), name)
        self.builder = ir.IRBuilder(self.raw.append_basic_block())
        self.arguments = [self._value(argument) for argument in self.raw.args]

    def _value(self, raw: ir.Value) -> Value:
        return Value(self.builder, raw)

    def constant(self, number: float, kind: ir.Type = VECTOR) -> Value:
        return self._value(ir.Constant(kind, number))

    def _address(self, array: np.ndarray, index: Value, kind: ir.Type) -> ir.Value:
        base = INT(array.ctypes.data).inttoptr(_ELEMENTS[array.dtype].as_pointer())
        return self.builder.bitcast(self.builder.gep(base, [index.raw]), kind.as_pointer())

    def load(self, array: np.ndarray, index: Value, kind: ir.Type | None = None) -> Value:
        """The element at a flat index, or with `kind=VECTOR` the LANES elements from there."""
        return self._value(self.builder.load(self._address(array, index, kind or _ELEMENTS[array.dtype]), align=4))

    def store(self, array: np.ndarray, index: Value, value: Value) -> None:
        self.builder.store(value.raw, self._address(array, index, value.raw.type), align=4)

    def broadcast(self, scalar: Value) -> Value:
        lane = ir.IntType(32)
        first = self.builder.insert_element(VECTOR(ir.Undefined), scalar.raw, lane(0))
        return self._value(self.builder.shuffle_vector(first, first, ir.VectorType(lane, LANES)(None)))

    def math(self, name: str, *operands: Value) -> Value:
        """One of LLVM's intrinsics, such as fma, sqrt or fabs."""
        kind = operands[0].raw.type
        suffix = f"v{LANES}f32" if kind == VECTOR else kind.intrinsic_name
        signature = ir.FunctionType(kind, [kind] * len(operands))
        intrinsic = self.raw.module.declare_intrinsic(f"llvm.{name}.{suffix}", fnty=signature)
        return self._value(self.builder.call(intrinsic, [operand.raw for operand in operands]))

    def exp(self, scalar: Value) -> Value:
        """In double precision and then rounded, which hides the last-bit differences between C libraries."""
        wide = self.math("exp", self._value(self.builder.fpext(scalar.raw, DOUBLE)))
        return self._value(self.builder.fptrunc(wide.raw, FLOAT))

    def to_float(self, integer: Value) -> Value:
        return self._value(self.builder.sitofp(integer.raw, FLOAT))

    @contextmanager
    def loop(self, stop: Value | int, step: int = 1, carried: list[Value] | None = None) -> Iterator[Value]:
        """`for index in range(0, stop, step)`, for `stop > 0`. The body may replace the items of `carried`."""
        builder, state = self.builder, [] if carried is None else carried
        before, body = builder.block, builder.append_basic_block()
        builder.branch(body)
        builder.position_at_end(body)
        starts = [INT(0), *(value.raw for value in state)]
        current = [builder.phi(start.type) for start in starts]
        state[:] = map(self._value, current[1:])
        yield self._value(current[0])
        following = builder.add(current[0], INT(step))
        for node, start, end in zip(current, starts, [following, *(value.raw for value in state)], strict=True):
            node.add_incoming(start, before)
            node.add_incoming(end, builder.block)
        after = builder.append_basic_block()
        limit = stop.raw if isinstance(stop, Value) else INT(stop)
        builder.cbranch(builder.icmp_signed("<", following, limit), body, after)
        builder.position_at_end(after)


class Program:
    """Functions built with `define`, then compiled for this CPU by `compile`."""

    def __init__(self, cpu: tuple[str, str] | None = None) -> None:
        """`cpu` is LLVM's name and feature list for a CPU other than this one."""
        self._cpu: tuple[str, str] = cpu or (llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten())
        self._module = ir.Module()
        self._functions: list[ir.Function] = []

    @contextmanager
    def define(self, name: str, *parameters: ir.Type) -> Iterator[Function]:
        function = Function(self._module, name, *parameters, has_wide_registers="+avx512f" in self._cpu[1])
        yield function
        function.builder.ret_void()
        self._functions.append(function.raw)

    def compile(self) -> dict[str, Callable[..., Any]]:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        machine = llvm.Target.from_default_triple().create_target_machine(*self._cpu, opt=2, jit=True)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(str(self._module)), machine)
        self._engine.finalize_object()
        return {
            function.name: ctypes.CFUNCTYPE(None, *(_C_TYPES[argument.type] for argument in function.args))(
                self._engine.get_function_address(function.name)
            )
            for function in self._functions
        }
