#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>

#include "record.h"
#include "world.h"

namespace tumblebone {
namespace {

constexpr size_t kRayFloats = 7;
constexpr size_t kHitFloats = 7;
constexpr size_t kLineFloats = 9;
constexpr size_t kRaysAtOnce = 256;
static_assert(sizeof(tbRay) == kRayFloats * sizeof(float) && sizeof(tbDebugLine) == kLineFloats * sizeof(float),
              "binding/addon.ts gives these layouts");

// Gives the ray a unit direction and a finite length. Returns false if it has no such form.
bool Tidy(tbRay& ray) {
  double x = ray.direction.x, y = ray.direction.y, z = ray.direction.z;
  double length = std::sqrt(x * x + y * y + z * z);
  auto isInRange = [](float coordinate) { return std::fabs(coordinate) <= kMaxCoordinate; };
  if (!(length > 0 && std::isfinite(length) && ray.maxDistance >= 0)) return false;
  ray.direction = {static_cast<float>(x / length), static_cast<float>(y / length), static_cast<float>(z / length)};
  ray.maxDistance = std::min(ray.maxDistance, static_cast<float>(kMaxDistance));
  return isInRange(ray.origin.x) && isInRange(ray.origin.y) && isInRange(ray.origin.z);
}

void WriteHit(const tbHit& hit, float* out) {
  tbHit shown = hit.body.generation != 0 ? hit : tbHit{{}, {}, {}, -1.0f};
  tbVec3 p = shown.point, n = shown.normal;
  const float values[kHitFloats] = {shown.distance, p.x, p.y, p.z, n.x, n.y, n.z};
  std::memcpy(out, values, sizeof values);
}

// castRays(rays, hits, ids or null, filter) returns how many hit, or -1 - i if ray i is not a ray.
double CastRays(World& world, Call info) {
  Span<float> rays = ReadFloats(info[0], "rays"), hits = ReadFloats(info[1], "hits");
  size_t count = rays.size / kRayFloats;
  Span<double> ids = info[2].IsNull() ? Span<double>{nullptr, count} : ReadDoubles(info[2], "ids");
  if (hits.size < count * kHitFloats || ids.size < count) throw Napi::RangeError::New(info.Env(), "no room for hits");
  std::vector<tbBodyId> ignored;
  tbQueryFilter filter = Record(info, 3).QueryFilter(world.Open(), ignored);

  double hitCount = 0;
  for (size_t first = 0; first < count; first += kRaysAtOnce) {
    size_t size = std::min(kRaysAtOnce, count - first);
    tbRay cast[kRaysAtOnce];
    tbHit found[kRaysAtOnce];
    std::memcpy(cast, rays.data + first * kRayFloats, size * sizeof(tbRay));
    for (size_t i = 0; i < size; i++) {
      if (!Tidy(cast[i])) return -1.0 - static_cast<double>(first + i);
    }
    tbWorld_CastRays(world.Open(), &filter, cast, static_cast<int>(size), found);
    for (size_t i = 0; i < size; i++) {
      WriteHit(found[i], hits.data + (first + i) * kHitFloats);
      if (ids.data != nullptr) ids.data[first + i] = EncodeId(found[i].body);
      hitCount += found[i].body.generation != 0;
    }
  }
  return hitCount;
}

// Looking up a second typed array would cost a tenth of the ray, so the hit is written over the record.
void Answer(const Record& record, const tbHit& hit) {
  Output(record.Whole()).Put(hit.body, hit.distance, hit.point, hit.normal);
}

// castRay(record)
void CastRay(World& world, Call info) {
  Record record(info, 0);
  std::vector<tbBodyId> ignored;
  tbQueryFilter filter = record.QueryFilter(world.Open(), ignored);
  tbRay ray = {record.Position("origin"), record.Vector("direction", FLT_MAX),
               record.Number("maxDistance", 0, kMaxDistance)};
  if (!Tidy(ray)) throw Napi::RangeError::New(info.Env(), "a ray needs a direction");
  tbHit hit;
  tbWorld_CastRays(world.Open(), &filter, &ray, 1, &hit);
  Answer(record, hit);
}

// castShape(record, ...geometry)
void CastShape(World& world, Call info) {
  Record record(info, 0);
  std::vector<tbBodyId> ignored;
  tbQueryFilter filter = record.QueryFilter(world.Open(), ignored);
  tbGeometry geometry = record.ConvexGeometry();
  tbTransform start = record.Transform();
  tbRay path = {start.position, record.Direction("direction"), record.Number("maxDistance", 0, kMaxDistance)};
  Answer(record, tbWorld_CastShape(world.Open(), &filter, &geometry, start.rotation, path));
}

// overlap(ids, record, ...geometry)
int Overlap(World& world, Call info) {
  Output out(info[0]);
  Record record(info, 1);
  std::vector<tbBodyId> ignored;
  tbQueryFilter filter = record.QueryFilter(world.Open(), ignored);
  tbGeometry geometry = record.ConvexGeometry();
  int count;
  const tbBodyId* bodies = tbWorld_Overlap(world.Open(), &filter, &geometry, record.Transform(), &count);
  for (int i = 0; i < count; i++) out.Put(bodies[i]);
  return count;
}

int HistoryDepth(World& world, Call) {
  return tbWorld_GetHistoryDepth(world.Open());
}

// draw(layers, lines)
double Draw(World& world, Call info) {
  auto layers = static_cast<uint32_t>(ReadInteger(info[0], "layers", 0, tb_allDebugLayers));
  Span<float> out = ReadFloats(info[1], "lines");
  auto room = static_cast<int64_t>(out.size / kLineFloats);
  return static_cast<double>(tbWorld_Draw(world.Open(), layers, reinterpret_cast<tbDebugLine*>(out.data), room));
}

} // namespace

World::Methods QueryMethods() {
  return {
      World::Method<CastRay>("castRay"),     World::Method<CastRays>("castRays"),
      World::Method<CastShape>("castShape"), World::Method<Overlap>("overlap"),
      World::Method<Draw>("draw"),           World::Method<HistoryDepth>("historyDepth"),
  };
}

} // namespace tumblebone
