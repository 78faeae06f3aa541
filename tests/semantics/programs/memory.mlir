// Views alias, and masked lanes touch nothing.
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %grid = memref.get_global @grid : memref<3x4xi32>
  %column = memref.subview %grid[0, 2] [2, 1] [2, 1] : memref<3x4xi32> to memref<2xi32, strided<[8], offset: 2>>
  %old = memref.atomic_rmw addi %pad, %column[%c1] : (i32, memref<2xi32, strided<[8], offset: 2>>) -> i32
  vector.print %old : i32
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column
    : memref<2xi32, strided<[8], offset: 2>> -> memref<i32>, index, index, index
  %diagonal = memref.reinterpret_cast %base to offset: [1], sizes: [3], strides: [5]
    : memref<i32> to memref<3xi32, strided<[5], offset: 1>>
  %copy = memref.alloc() : memref<3xi32>
  memref.copy %diagonal, %copy : memref<3xi32, strided<[5], offset: 1>> to memref<3xi32>
  %copied = vector.load %copy[%c0] : memref<3xi32>, vector<3xi32>
  vector.print %copied : vector<3xi32>
  memref.dealloc %copy : memref<3xi32>

  %turned = vector.transfer_read %grid[%c1, %c2], %pad {permutation_map = affine_map<(i, j) -> (j, i)>}
    : memref<3x4xi32>, vector<3x2xi32>
  vector.print %turned : vector<3x2xi32>
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<3x4xi32> into memref<12xi32>
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %others = arith.constant dense<[90, 91, 92, 93]> : vector<4xi32>
  %places = arith.constant dense<[9, 99, 0, 4]> : vector<4xi32>
  %gathered = vector.gather %flat[%c1] [%places], %mask, %others
    : memref<12xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %gathered : vector<4xi32>
  %expanded = vector.expandload %flat[%c2], %mask, %others
    : memref<12xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %expanded : vector<4xi32>
  vector.compressstore %flat[%c0], %mask, %others : memref<12xi32>, vector<4xi1>, vector<4xi32>
  vector.maskedstore %grid[%c1, %c0], %mask, %others : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  %all = vector.load %flat[%c0] : memref<12xi32>, vector<12xi32>
  vector.print %all : vector<12xi32>
  %across = vector.load %grid[%c1, %c2] : memref<3x4xi32>, vector<4xi32>
  vector.print %across : vector<4xi32>

  %bytes = memref.alloca() : memref<8xi8>
  %counting = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : vector<8xi8>
  vector.store %counting, %bytes[%c0] : memref<8xi8>, vector<8xi8>
  %words = memref.view %bytes[%c2][] : memref<8xi8> to memref<3xi16>
  %word = memref.load %words[%c1] : memref<3xi16>
  vector.print %word : i16
  return
}
// EXPECT: 22
// EXPECT: ( 1, 12, 23 )
// EXPECT: ( ( 12, 21 ), ( 13, 23 ), ( -1, -1 ) )
// EXPECT: ( 21, 91, 1, 11 )
// EXPECT: ( 2, 91, 3, 10 )
// EXPECT: ( 90, 92, 93, 3, 90, 11, 92, 93, 20, 21, 21, 23 )
// EXPECT: ( 92, 93, 20, 21 )
// EXPECT: 1541
