// Patterns in the pdl dialect. They are proved, with no test, by
//     minimlir-check examples/identities.mlir

// (x | y) & x is x.
pdl.pattern @absorb_or : benefit(1) {
  %type = type
  %x = operand : %type
  %y = operand : %type
  %or = operation "arith.ori"(%x, %y : !pdl.value, !pdl.value) -> (%type : !pdl.type)
  %either = result 0 of %or
  %and = operation "arith.andi"(%either, %x : !pdl.value, !pdl.value) -> (%type : !pdl.type)
  rewrite %and {
    replace %and with (%x : !pdl.value)
  }
}
