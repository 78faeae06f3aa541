// RUN: minimlir-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @below {{this integer is out of range for 'i8'}}
"toy.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error @below {{expected a float with a decimal point}}
"toy.op"() {a = 1 : f32} : () -> ()

// -----

// expected-error @below {{the lists of elements differ in shape}}
"toy.op"() {a = dense<[[1], [2, 3]]> : tensor<2x2xi8>} : () -> ()

// -----

// expected-error @below {{the elements have the shape [1], but their type is 'tensor<2xi8>'}}
"toy.op"() {a = dense<[1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{the key 'a' occurs twice}}
"toy.op"() {a, a} : () -> ()

// -----

// expected-error @below {{unknown escape}}
"toy.op"() {a = "\q"} : () -> ()

// -----

// expected-error @below {{the alias '#nowhere' is not defined}}
"toy.op"() {a = #nowhere} : () -> ()

// -----

// expected-error @below {{the expression is not affine}}
#product = affine_map<(i, j) -> (i * j)>

// -----

// expected-error @below {{there is no op 'arith.adddi'; did you mean 'arith.addi'?}}
%0 = arith.adddi %a, %a : i32

// -----

func.func @f(%a: i32) {
  // expected-error @below {{expected a value, found ':'}}
  %0 = arith.addi %a, : i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{'%missing' is not defined}}
  "toy.use"(%missing) : (i32) -> ()
  return
}

// -----

// expected-note @below {{it is here}}
func.func @f(%a: i32) {
  // expected-error @below {{'%a' is already defined}}
  %a = "toy.make"() : () -> i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{the block '^nowhere' is not defined}}
  cf.br ^nowhere
}

// -----

// expected-error @below {{'toy.make' op has 1 results, but 2 are named}}
%a:2 = "toy.make"() : () -> i32

// -----

func.func @f() {
  // expected-error @below {{definition does not dominate this use}}
  "toy.use"(%late) : (i32) -> ()
  // expected-note @below {{the value is defined here}}
  %late = "toy.make"() : () -> i32
  return
}

// -----

func.func @f(%c: i1) -> i32 {
  cf.cond_br %c, ^left, ^join
^left:
  %x = "toy.make"() : () -> i32
  cf.br ^join
^join:
  // expected-error @below {{definition does not dominate this use}}
  return %x : i32
}

// -----

%outside = "toy.make"() : () -> i32
func.func @f() -> i32 {
  // expected-error @below {{uses a value from outside 'func.func', which is isolated}}
  return %outside : i32
}

// -----

func.func @f() {
  // expected-error @below {{the block ends with 'arith.constant', which is no terminator}}
  %0 = arith.constant 0 : i32
}

// -----

// expected-note @below {{it is here}}
func.func private @twice()
// expected-error @below {{the symbol @twice is already defined}}
func.func private @twice()

// -----

%0 = "toy.make"() : () -> i32
// expected-error @below {{'arith.addi' op expects 2 operands, found 1}}
%1 = "arith.addi"(%0) : (i32) -> i32

// -----

// expected-error @below {{expects 'operandSegmentSizes' to be an array<i32>, found []}}
%0 = "memref.alloc"() <{operandSegmentSizes = []}> : () -> memref<f32>

// -----

func.func @stray_property() {
  // expected-error @below {{expects no properties}}
  "func.return"() <{a = 1}> : () -> ()
}

// -----

// expected-error @below {{a stride or offset must be greater than -9223372036854775808}}
"toy.op"() {a = strided<[1], offset: -9223372036854775808>} : () -> ()

// -----

func.func @lowest_stride(%t: tensor<4xi8>) {
  // expected-error @below {{cannot list -9223372036854775808, which stands for a dynamic entry}}
  %0 = tensor.extract_slice %t[0] [1] [-9223372036854775808] : tensor<4xi8> to tensor<1xi8>
  return
}

// -----

func.func @f() -> i32 {
  // expected-error @below {{'func.return' op returns ()}}
  return loc(unknown)
}
