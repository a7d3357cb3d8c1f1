// What the user has given is a list of items. The report depends on that list alone.

import type { Entry } from "../protocol.js";

/** The roles that make up the policy. A digest and an allowance are about the evidence that they were given for. */
export type Setting = "digest" | "key" | "identity" | "root" | "policy" | "allowance";

/** Evidence stands at the top, alone or side by side. An addition stands inside a folder or an archive that is evidence. */
export type Role = "evidence" | "addition" | "unused" | Setting;

/** Something that was dropped, picked, pasted or typed. */
export type Arrival = {
  name: string;
  /** The files of a folder by their paths in it, or one file with an empty path. What was typed has none. */
  entries: Entry[];
  isFolder?: boolean;
  /** The content of a short file, a checksum, an allowance, or an identity's issuer. */
  text: string;
  repository?: string;
  /** For an allowance, the title of the group of problems in which the user accepted it. */
  problem?: string;
  /** The setting that it can serve as. */
  suits?: Setting | undefined;
  fingerprints?: string[];
  /** The checksums in its text, as a policy has them. */
  checksums?: string[];
  /** Whether the user gave it as that setting. Otherwise they are asked first. */
  isMeant?: boolean;
  /** Taken only where it may tell which of several missing files this is. */
  sha256?: string | undefined;
  isPasted?: boolean;
  isSample?: boolean;
};

export type Position = {
  role: Role;
  /** Its path: at the top for evidence, and inside its host for an addition. */
  place: string;
  /** The ID of the evidence that an addition stands in. */
  host?: number | undefined;
  /** The files of an added folder that are left out, since the evidence has their paths. */
  skipped?: string[] | undefined;
  /** Why the page put it there, for the user. */
  reason?: string | undefined;
};

export type Item = Arrival &
  Position & {
    id: number;
    /** Whether it came for a place at which the report missed it. */
    wasMissed?: boolean;
    /** Its role before the page set it aside. */
    formerRole?: Role | undefined;
    /** The IDs of the evidence that it was set aside with. */
    owners?: number[] | undefined;
  };

/** What the last check found out about the evidence. */
export type Seen = {
  /** Each path at which a file is missed, with the SHA-256 that is stated for it, or "". */
  missing: Record<string, string>;
  isArchive: boolean;
  /** The paths of the report, joined by NUL. */
  paths: string;
};
