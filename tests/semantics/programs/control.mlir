// Loops, branches and calls.
func.func @collatz(%start: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %end:2 = scf.while (%n = %start, %count = %c0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %n, %c1 : i32
    scf.condition(%more) %n, %count : i32, i32
  } do {
  ^bb0(%n: i32, %count: i32):
    %odd = arith.trunci %n : i32 to i1
    %next = scf.if %odd -> i32 {
      %triple = arith.muli %n, %c3 : i32
      %up = arith.addi %triple, %c1 : i32
      scf.yield %up : i32
    } else {
      %half = arith.shrui %n, %c1 : i32
      scf.yield %half : i32
    }
    %counted = arith.addi %count, %c1 : i32
    scf.yield %next, %counted : i32, i32
  }
  return %end#1 : i32
}
func.func @factorial(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  cf.switch %n : i32, [default: ^more, 0: ^done(%c1 : i32)]
^more:
  %less = arith.subi %n, %c1 : i32
  %rest = func.call @factorial(%less) : (i32) -> i32
  %product = arith.muli %rest, %n : i32
  cf.br ^done(%product : i32)
^done(%result: i32):
  return %result : i32
}
func.func @loops(%n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %sum = scf.parallel (%i, %j) = (%c0, %c2) to (%n, %n) step (%c2, %c3) init (%c0) -> index {
    %product = arith.muli %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%a: index, %b: index):
      %both = arith.addi %a, %b : index
      scf.reduce.return %both : index
    }
  }
  vector.print %sum : index
  affine.for %i = max affine_map<()[s0] -> (s0 - 9, 1)>()[%n] to min affine_map<()[s0] -> (s0, 9)>()[%n] step 2 {
    affine.if affine_set<(d0) : (d0 mod 3 == 0)>(%i) {
      vector.print str "three\n"
    } else {
      %picked = scf.index_switch %i -> index
      case 5 { scf.yield %n : index }
      default { scf.yield %i : index }
      vector.print %picked : index
    }
  }
  %from = arith.constant 120 : i8
  %to = arith.constant 140 : i8
  %by = arith.constant 9 : i8
  scf.for unsigned %i = %from to %to step %by : i8 {
    vector.print %i : i8
  }
  return
}
func.func @main() {
  %start = arith.constant 27 : i32
  %steps = call @collatz(%start) : (i32) -> i32
  vector.print %steps : i32
  %f = constant @factorial : (i32) -> i32
  %n = arith.constant 14 : i32
  %wrapped = call_indirect %f(%n) : (i32) -> i32
  vector.print %wrapped : i32
  %c7 = arith.constant 7 : index
  call @loops(%c7) : (index) -> ()
  return
}
// EXPECT: 111
// EXPECT: 1278945280
// EXPECT: 84
// EXPECT: 1
// EXPECT: three
// EXPECT: 7
// EXPECT: 120
// EXPECT: -127
// EXPECT: -118
