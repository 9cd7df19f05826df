// Vector algebra, written once for plain floats (scalar.h) and for SIMD lanes (core/wide.h).
// The includer defines Real, Vec3, Quat, splat and squareRoot.
//
// Only correctly rounded operations appear, so every processor and every lane gives the same bits.
#pragma once

#define TB_PI 3.14159265f

// A symmetric 3x3 matrix.
typedef struct Sym3 {
  Real xx, yy, zz, xy, xz, yz;
} Sym3;

// A matrix by columns: for a rotation, the images of the three axes.
typedef struct Mat3 {
  Vec3 x, y, z;
} Mat3;

TB_INLINE Vec3 zeroVec3(void) {
  return (Vec3){splat(0.0f), splat(0.0f), splat(0.0f)};
}

TB_INLINE Vec3 add(Vec3 a, Vec3 b) {
  return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

TB_INLINE Vec3 sub(Vec3 a, Vec3 b) {
  return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

TB_INLINE Vec3 negate(Vec3 v) {
  return (Vec3){-v.x, -v.y, -v.z};
}

TB_INLINE Vec3 scale(Real s, Vec3 v) {
  return (Vec3){s * v.x, s * v.y, s * v.z};
}

TB_INLINE Vec3 addScaled(Vec3 a, Real s, Vec3 b) {
  return add(a, scale(s, b));
}

TB_INLINE Vec3 subScaled(Vec3 a, Real s, Vec3 b) {
  return sub(a, scale(s, b));
}

TB_INLINE Real dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

TB_INLINE Vec3 cross(Vec3 a, Vec3 b) {
  return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

TB_INLINE Real length(Vec3 v) {
  return squareRoot(dot(v, v));
}

TB_INLINE Quat identityQuat(void) {
  return (Quat){splat(0.0f), splat(0.0f), splat(0.0f), splat(1.0f)};
}

TB_INLINE Vec3 vectorPart(Quat q) {
  return (Vec3){q.x, q.y, q.z};
}

TB_INLINE Quat conjugate(Quat q) {
  return (Quat){-q.x, -q.y, -q.z, q.w};
}

// The rotation b, then a.
TB_INLINE Quat compose(Quat a, Quat b) {
  Vec3 v = add(cross(vectorPart(a), vectorPart(b)), add(scale(a.w, vectorPart(b)), scale(b.w, vectorPart(a))));
  return (Quat){v.x, v.y, v.z, a.w * b.w - dot(vectorPart(a), vectorPart(b))};
}

TB_INLINE Real dotQuat(Quat a, Quat b) {
  return dot(vectorPart(a), vectorPart(b)) + a.w * b.w;
}

TB_INLINE Quat normalizeQuat(Quat q) {
  Real s = 1.0f / squareRoot(dotQuat(q, q));
  return (Quat){s * q.x, s * q.y, s * q.z, s * q.w};
}

TB_INLINE Vec3 rotate(Quat q, Vec3 v) {
  Vec3 t = cross(vectorPart(q), v);
  t = add(t, t);
  return add(addScaled(v, q.w, t), cross(vectorPart(q), t));
}

TB_INLINE Vec3 unrotate(Quat q, Vec3 v) {
  return rotate(conjugate(q), v);
}

// Turns q by a small rotation vector. The second term of the tangent's series keeps fast spins on time.
TB_INLINE Quat integrateRotation(Quat q, Vec3 turn) {
  Vec3 half = scale(0.5f + dot(turn, turn) * (1.0f / 24.0f), turn);
  Vec3 v = add(addScaled(vectorPart(q), q.w, half), cross(half, vectorPart(q)));
  return normalizeQuat((Quat){v.x, v.y, v.z, q.w - dot(half, vectorPart(q))});
}

TB_INLINE Mat3 axesOf(Quat q) {
  Vec3 d = add(vectorPart(q), vectorPart(q));
  Real xx = q.x * d.x, yy = q.y * d.y, zz = q.z * d.z;
  Real xy = q.x * d.y, xz = q.x * d.z, yz = q.y * d.z;
  Real wx = q.w * d.x, wy = q.w * d.y, wz = q.w * d.z;
  return (Mat3){
      {1.0f - (yy + zz), xy + wz, xz - wy},
      {xy - wz, 1.0f - (xx + zz), yz + wx},
      {xz + wy, yz - wx, 1.0f - (xx + yy)},
  };
}

TB_INLINE Vec3 mulMat(Mat3 m, Vec3 v) {
  return addScaled(addScaled(scale(v.x, m.x), v.y, m.y), v.z, m.z);
}

TB_INLINE Vec3 mulTransposed(Mat3 m, Vec3 v) {
  return (Vec3){dot(m.x, v), dot(m.y, v), dot(m.z, v)};
}

TB_INLINE Mat3 transpose(Mat3 m) {
  return (Mat3){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

TB_INLINE Mat3 expand(Sym3 s) {
  return (Mat3){{s.xx, s.xy, s.xz}, {s.xy, s.yy, s.yz}, {s.xz, s.yz, s.zz}};
}

TB_INLINE Vec3 mulSym(Sym3 s, Vec3 v) {
  return mulMat(expand(s), v);
}

TB_INLINE Sym3 addSym(Sym3 a, Sym3 b) {
  return (Sym3){a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}

TB_INLINE Sym3 subSym(Sym3 a, Sym3 b) {
  return (Sym3){a.xx - b.xx, a.yy - b.yy, a.zz - b.zz, a.xy - b.xy, a.xz - b.xz, a.yz - b.yz};
}

TB_INLINE Sym3 scaleSym(Real k, Sym3 s) {
  return (Sym3){k * s.xx, k * s.yy, k * s.zz, k * s.xy, k * s.xz, k * s.yz};
}

TB_INLINE Sym3 outerSquare(Vec3 v) {
  return (Sym3){v.x * v.x, v.y * v.y, v.z * v.z, v.x * v.y, v.x * v.z, v.y * v.z};
}

// transpose(a) x b, where the caller knows the product to be symmetric.
TB_INLINE Sym3 symmetricProduct(Mat3 a, Mat3 b) {
  return (Sym3){dot(a.x, b.x), dot(a.y, b.y), dot(a.z, b.z), dot(a.x, b.y), dot(a.x, b.z), dot(a.y, b.z)};
}

// Carries a tensor from a body's frame to the frame in which `axes` are given.
TB_INLINE Sym3 rotateSym(Mat3 axes, Sym3 s) {
  Mat3 rows = transpose(axes);
  return symmetricProduct(rows, (Mat3){mulSym(s, rows.x), mulSym(s, rows.y), mulSym(s, rows.z)});
}

// For positive definite matrices. Dividing by the trace first keeps the determinant within a float's range,
// and the floor under it keeps a nearly singular matrix's inverse finite.
TB_INLINE Sym3 invertSym(Sym3 matrix) {
  Real shrink = 1.0f / maximum(matrix.xx + matrix.yy + matrix.zz, splat(1e-25f));
  Sym3 s = scaleSym(shrink, matrix);
  Sym3 cofactors = {
      s.yy * s.zz - s.yz * s.yz, s.xx * s.zz - s.xz * s.xz, s.xx * s.yy - s.xy * s.xy,
      s.xz * s.yz - s.xy * s.zz, s.xy * s.yz - s.xz * s.yy, s.xy * s.xz - s.xx * s.yz,
  };
  Real determinant = s.xx * cofactors.xx + s.xy * cofactors.xy + s.xz * cofactors.xz;
  return scaleSym(shrink / maximum(determinant, splat(1e-10f)), cofactors);
}

// For |t| <= 1, to 2e-5 radians (Abramowitz and Stegun 4.4.47).
TB_INLINE Real arcTangent(Real t) {
  Real s = t * t;
  return t * (0.9998660f + s * (-0.3302995f + s * (0.1801410f + s * (-0.0851330f + s * 0.0208351f))));
}
