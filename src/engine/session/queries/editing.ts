import type { Assistant } from '../../../model/assistant.ts';
import type { Gateway } from '../../../model/context.ts';
import { ASSISTANTS } from '../../assistants.ts';
import type { Session } from '../session.ts';

export type AssistantAnswer<Question extends keyof Assistant> = ReturnType<NonNullable<Assistant[Question]>>;

export async function assist(
  session: Session,
  question: keyof Assistant,
  source: string,
  offset: number,
): Promise<AssistantAnswer<keyof Assistant>> {
  const assistant = await ASSISTANTS[session.openJob.translator.type]?.();
  return assistant?.[question]?.({ source, offset, context: await session.context() });
}

export async function gatewayCheckSource(_session: Session): Promise<string> {
  return (await import('../../../languages/anko/checks/gateway-check.ts')).GATEWAY_CHECK_SOURCE;
}

export async function readGatewayCheck(
  _session: Session,
  report: string,
): Promise<{ gateway: Gateway; surprises: string[] }> {
  const check = await import('../../../languages/anko/checks/gateway-check.ts');
  return { gateway: check.readGatewayCheck(report), surprises: check.gatewaySurprises(report) };
}
