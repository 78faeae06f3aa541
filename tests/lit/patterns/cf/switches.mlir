// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: @every_case_is_the_default
// CHECK-NEXT: return %arg1
func.func @every_case_is_the_default(%flag: i8, %x: i32) -> i32 {
  cf.switch %flag : i8, [default: ^exit(%x : i32), 1: ^exit(%x : i32)]
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: @same_block_other_value
// CHECK: default: ^bb1(%arg1 : i32),
// CHECK-NEXT: 2: ^bb1(%arg2 : i32)
// CHECK-NEXT: ]
func.func @same_block_other_value(%flag: i8, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i8, [default: ^exit(%x : i32), 1: ^hop, 2: ^hop_with(%y : i32)]
^hop:
  cf.br ^exit(%x : i32)
^hop_with(%b: i32):
  cf.br ^exit(%b : i32)
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: @flag_wraps_to_its_case
// CHECK-NEXT: return %arg1
func.func @flag_wraps_to_its_case(%x: i32, %y: i32) -> i32 {
  %flag = arith.constant -1 : i8
  cf.switch %flag : i8, [default: ^exit(%x : i32), 255: ^exit(%y : i32)]
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: @flag_is_known_in_its_case
// CHECK: default: ^[[EXIT:.*]](%arg1 : i32),
// CHECK-NEXT: 4: ^[[EXIT]](%arg2 : i32)
// CHECK-NOT: cf.switch
func.func @flag_is_known_in_its_case(%flag: i8, %x: i32, %y: i32, %z: i32) -> i32 {
  cf.switch %flag : i8, [default: ^exit(%x : i32), 4: ^four]
^four:
  cf.switch %flag : i8, [default: ^exit(%z : i32), 3: ^exit(%x : i32), 4: ^exit(%y : i32)]
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: @default_rules_out_cases
// CHECK: ^bb1:
// CHECK-NEXT: cf.switch
// CHECK-NEXT: default: ^bb2(%arg3 : i32),
// CHECK-NEXT: 3: ^bb2(%arg1 : i32)
// CHECK-NEXT: ]
func.func @default_rules_out_cases(%flag: i8, %x: i32, %y: i32, %z: i32) -> i32 {
  cf.switch %flag : i8, [default: ^rest, 4: ^exit(%x : i32)]
^rest:
  cf.switch %flag : i8, [default: ^exit(%z : i32), 3: ^exit(%x : i32), 4: ^exit(%y : i32)]
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: @two_cases_share_a_block
// CHECK-COUNT-2: cf.switch
func.func @two_cases_share_a_block(%flag: i8, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i8, [default: ^exit(%x : i32), 3: ^either, 4: ^either]
^either:
  cf.switch %flag : i8, [default: ^exit(%x : i32), 4: ^exit(%y : i32)]
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: @shadowed_case_stays_hidden
// CHECK-NEXT: return %arg1
func.func @shadowed_case_stays_hidden(%flag: i8, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i8, [default: ^exit(%x : i32), 1: ^exit(%x : i32), 1: ^exit(%y : i32)]
^exit(%a: i32):
  return %a : i32
}
