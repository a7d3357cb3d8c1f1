// What the user has given is a list of items. The report depends on that list alone.

import type { Entry } from "../protocol.js";

/** The roles that make up the policy. A digest (--expect) and an allowance (--allow) apply only to the current evidence. */
export type Setting = "digest" | "key" | "identity" | "root" | "policy" | "allowance";

/** Evidence is like a PATH of the command. An addition is checked as if it were inside a folder or archive of evidence. */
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
  /** The setting that it could be used as. */
  usableAs?: Setting | undefined;
  fingerprints?: string[];
  /** The checksums in its text, in the form that a policy uses. */
  checksums?: string[];
  /** Whether the user gave it as that setting. Otherwise they are asked first. */
  isConfirmed?: boolean;
  /** Computed only if it could tell which of several missing files this is. */
  sha256?: string | undefined;
  isPasted?: boolean;
  isSample?: boolean;
};

export type Position = {
  role: Role;
  /** Its path. That of an addition is relative to its parent. */
  place: string;
  /** For an addition, the ID of the folder or archive that it was added to. */
  parent?: number | undefined;
  /** The files of an added folder that are left out, since the evidence has their paths. */
  skipped?: string[] | undefined;
  /** Why the page put it there, for the user. */
  reason?: string | undefined;
};

export type Item = Arrival &
  Position & {
    id: number;
    /** Whether it was put at a path that the report listed as missing. */
    wasMissing?: boolean;
    /** Its role before the page set it aside. */
    formerRole?: Role | undefined;
    /** The IDs of the evidence that it was set aside with. */
    setAsideWith?: number[] | undefined;
  };

/** What the last check found out about the evidence. */
export type LastCheck = {
  /** The path of each missing file, with the SHA-256 that is stated for it, or "". */
  missing: Record<string, string>;
  isArchive: boolean;
  /** The paths of the report, joined by NUL. */
  paths: string;
};
