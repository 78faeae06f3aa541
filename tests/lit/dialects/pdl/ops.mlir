// RUN: minimlir-opt %s --verify-roundtrip --canonicalize | FileCheck %s

// CHECK:       pdl.pattern @every_op : benefit(3) attributes {note = 1 : i64} {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = type
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = type : i8
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = types
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = types : [i8, f32]
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = attribute : %[[V0]]
// CHECK-NEXT:    %[[V5:[^ ,:]+]] = attribute = 7 : i8 attributes {mine}
// CHECK-NEXT:    %[[V6:[^ ,:]+]] = operand : %[[V1]]
// CHECK-NEXT:    %[[V7:[^ ,:]+]] = operands : %[[V2]]
// CHECK-NEXT:    %[[V8:[^ ,:]+]] = operation "toy.inner"(%[[V6]], %[[V7]] : !pdl.value, !pdl.range<value>)  {"a" = %[[V4]], "b" = %[[V5]]} -> (%[[V0]], %[[V3]] : !pdl.type, !pdl.range<type>)
// CHECK-NEXT:    %[[V9:[^ ,:]+]] = result 0 of %[[V8]]
// CHECK-NEXT:    %[[V10:[^ ,:]+]] = results 1 of %[[V8]]  -> !pdl.range<value>
// CHECK-NEXT:    %[[V11:[^ ,:]+]] = operation(%[[V9]], %[[V10]] : !pdl.value, !pdl.range<value>)
// CHECK-NEXT:    %[[V12:[^ ,:]+]] = apply_native_constraint "Find"(%[[V11]] : !pdl.operation) : !pdl.value {isNegated = true}
// CHECK-NEXT:    rewrite %[[V11]] {
// CHECK-NEXT:      %[[V13:[^ ,:]+]] = results of %[[V8]]
// CHECK-NEXT:      %[[V14:[^ ,:]+]] = range : !pdl.range<type>
// CHECK-NEXT:      %[[V15:[^ ,:]+]] = range %[[V12]], %[[V13]] : !pdl.value, !pdl.range<value>
// CHECK-NEXT:      %[[V16:[^ ,:]+]] = apply_native_rewrite "Make"(%[[V14]] : !pdl.range<type>) : !pdl.operation
// CHECK-NEXT:      replace %[[V11]] with %[[V16]]
// CHECK-NEXT:      replace %[[V16]] with(%[[V15]] : !pdl.range<value>)
// CHECK-NEXT:      erase %[[V8]]
// CHECK-NEXT:    }
// CHECK-NEXT:  }
// CHECK-NEXT:  pdl.pattern : benefit(0) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = operation
// CHECK-NEXT:    rewrite with "Outside"(%[[V0]] : !pdl.operation) attributes {mine}
// CHECK-NEXT:  }
pdl.pattern @every_op : benefit(3) attributes {note = 1} {
  %any = pdl.type
  %byte = type : i8
  %rest = types
  %pair = types : [i8, f32]
  %typed = attribute : %any
  %seven = attribute = 7 : i8 attributes {mine}
  %first = operand : %byte
  %others = operands : %rest
  %inner = operation "toy.inner"(%first, %others : !pdl.value, !pdl.range<value>) {"a" = %typed, "b" = %seven}
      -> (%any, %pair : !pdl.type, !pdl.range<type>)
  %one = result 0 of %inner
  %group = results 1 of %inner -> !pdl.range<value>
  %outer = operation(%one, %group : !pdl.value, !pdl.range<value>)
  %found = apply_native_constraint "Find"(%outer : !pdl.operation) : !pdl.value {isNegated = true}
  rewrite %outer {
    %all = results of %inner
    %none = range : !pdl.range<type>
    %joined = range %found, %all : !pdl.value, !pdl.range<value>
    %made = apply_native_rewrite "Make"(%none : !pdl.range<type>) : !pdl.operation
    replace %outer with %made
    replace %made with (%joined : !pdl.range<value>)
    erase %inner
  }
}

pdl.pattern : benefit(0) {
  %op = operation
  rewrite with "Outside"(%op : !pdl.operation) attributes {mine}
}
