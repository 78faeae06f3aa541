// RUN: minimlir-opt %s --allow-unregistered-dialect | minimlir-opt --allow-unregistered-dialect | FileCheck %s
// The output must not use an alias that it does not define.
// CHECK: #[[SIZE:.*]] = 4 : i32
// CHECK: @fill(!llvm.array<4 x f32>, !toy.sized<#[[SIZE]]>)
!element = f32
#four = 4 : i32
func.func private @fill(!llvm.array<4 x !element>, !toy.sized<#four>)
