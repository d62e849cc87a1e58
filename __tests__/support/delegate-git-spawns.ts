import childProcess from 'node:child_process';
import { jest } from '@jest/globals';
import { spawn } from './delegated-spawn.js';

jest.unstable_mockModule('node:child_process', () => ({ ...childProcess, spawn, default: childProcess }));
