import type Jolt from "jolt-physics/wasm";
import { arePosesClose, type Pose, pointToWorld, rotationOf, toLocal } from "../../geometry/poses.ts";
import { type Box, unionOf } from "../../geometry/solid.ts";
import { add, cross, subtract, type Vector } from "../../geometry/vectors.ts";
import { type Mass, massOf } from "../space/mass.ts";
import type { Part } from "../space/part.ts";
import { MOVING_LAYER, type Solver, vectorOf } from "./jolt.ts";
import { shapeOfParts } from "./shapes.ts";

const FASTEST = 20_000;
const FASTEST_SPIN = 500;

/** What a body is made from. While this stays the same, a change only moves the body. */
interface Build {
  parts: string;
  offsets: Pose[];
}

/** Parts that move as one rigid body, whose frame is the root's. */
export class Assembly {
  readonly parts = new Set<Part>();
  /** Where each part is on the root. */
  readonly offsets = new Map<Part, Pose>();
  body: Jolt.Body | undefined;
  mass!: Mass;
  /** A humanoid holds it upright. */
  isUpright = false;
  /** The anchored parts within this box are in the solver. */
  surveyed: Box | undefined;
  private build?: Build;

  constructor(
    private readonly solver: Solver,
    readonly root: Part,
  ) {}

  get box(): Box {
    return this.parts.size === 1 ? this.root.box : unionOf([...this.parts].map((part) => part.box));
  }

  get velocity(): Vector {
    return vectorOf((this.body as Jolt.Body).GetLinearVelocity());
  }

  get spin(): Vector {
    return vectorOf((this.body as Jolt.Body).GetAngularVelocity());
  }

  get centreOfMass(): Vector {
    return pointToWorld(this.root.solid, this.mass.centre);
  }

  get pose(): Pose {
    const body = this.body as Jolt.Body;
    const turn = body.GetRotation();
    const rotation = rotationOf([turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()]);
    return { centre: vectorOf(body.GetPosition()), rotation };
  }

  velocityAt(point: Vector): Vector {
    return add(this.velocity, cross(this.spin, subtract(point, this.centreOfMass)));
  }

  setVelocities(velocity: Vector, spin: Vector): void {
    this.body?.SetLinearVelocityClamped(this.solver.vector(velocity));
    this.body?.SetAngularVelocityClamped(this.solver.vector(spin));
  }

  place({ centre, rotation }: Pose): void {
    const { bodies, jolt } = this.solver;
    const id = (this.body as Jolt.Body).GetID();
    bodies.SetPositionAndRotation(
      id,
      this.solver.point(centre),
      this.solver.rotation(rotation),
      jolt.EActivation_Activate,
    );
  }

  wake(): void {
    if (this.body) this.solver.bodies.ActivateBody(this.body.GetID());
  }

  /** Brings the body up to date with its parts. `beforeRemoval` is called if the body must be replaced. */
  update(beforeRemoval: () => void): void {
    const { root } = this;
    this.offsets.clear();
    for (const part of this.parts) this.offsets.set(part, toLocal(root.solid, part.solid));
    const colliders = [...this.parts].filter((part) => part.canCollide);
    const traits = [...this.parts].map(({ id, solid, physique, canCollide, isMassless }) => [
      id,
      solid.shape,
      solid.half,
      physique[0],
      canCollide,
      isMassless,
    ]);
    const build: Build = {
      parts: `${this.isUpright} ${traits}`,
      offsets: colliders.map((part) => this.offsets.get(part) as Pose),
    };
    const old = this.build;
    if (
      old?.parts === build.parts &&
      build.offsets.every((offset, at) => arePosesClose(offset, old.offsets[at], 0.01))
    ) {
      this.place(root.solid);
      this.solver.bodies.InvalidateContactCache((this.body as Jolt.Body).GetID());
    } else {
      beforeRemoval();
      this.remove();
      this.build = build;
      this.body = this.createBody(colliders);
    }
    this.surveyed = undefined;
    this.setVelocities(root.velocity, root.spin);
  }

  remove(): void {
    if (this.body) this.solver.removeBody(this.body);
    this.body = undefined;
  }

  private createBody(colliders: Part[]): Jolt.Body {
    const { solver, root } = this;
    const { jolt } = solver;
    this.mass = massOf([...this.parts], root.solid);
    return solver.addBody(shapeOfParts(solver, colliders, root.solid, this.mass.centre), (settings) => {
      settings.mPosition = solver.point(root.solid.centre);
      settings.mRotation = solver.rotation(root.solid.rotation);
      settings.mMotionType = jolt.EMotionType_Dynamic;
      settings.mObjectLayer = MOVING_LAYER;
      if (colliders.length > 0) settings.mMotionQuality = jolt.EMotionQuality_LinearCast;
      settings.mLinearDamping = 0;
      settings.mAngularDamping = 0;
      settings.mMaxLinearVelocity = FASTEST;
      settings.mMaxAngularVelocity = FASTEST_SPIN;
      // Merged contacts would all take the material of one of the parts.
      settings.mUseManifoldReduction = colliders.length < 2;
      settings.mEnhancedInternalEdgeRemoval = true;
      if (this.isUpright)
        settings.mAllowedDOFs = jolt.EAllowedDOFs_All & ~jolt.EAllowedDOFs_RotationX & ~jolt.EAllowedDOFs_RotationZ;
      settings.mOverrideMassProperties = jolt.EOverrideMassProperties_MassAndInertiaProvided;
      const properties = settings.mMassPropertiesOverride;
      properties.mMass = this.mass.mass;
      const tensor = jolt.Mat44.prototype.sIdentity();
      for (const [column, values] of this.mass.inertia.entries()) tensor.SetColumn3(column, solver.vector(values));
      properties.mInertia = tensor;
    });
  }
}
